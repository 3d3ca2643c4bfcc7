import { useInfiniteQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import { isOpen } from '@/api/jobs';
import { listOptions } from '@/api/paging';

export function useJobs() {
  return useInfiniteQuery({
    ...listOptions(['jobs'], (cursor, signal) =>
      body(api.GET('/api/v1/jobs', { params: { query: { cursor } }, signal })),
    ),
    refetchInterval: ({ state }) => (state.data?.pages.some((page) => page.items.some(isOpen)) ? 1000 : 5000),
  });
}
