import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';

export type Job = Schemas['Job'];

export function isOpen(job: Job) {
  return job.state === 'queued' || job.state === 'running';
}

export function useJobs() {
  return useInfiniteQuery({
    ...listOptions(['jobs'], (cursor, signal) =>
      body(api.GET('/api/v1/jobs', { params: { query: { cursor } }, signal })),
    ),
    refetchInterval: ({ state }) => (state.data?.pages.some((page) => page.items.some(isOpen)) ? 1000 : 5000),
  });
}

/** Follows a job until it ends. */
export function useJob(id: string) {
  return useQuery({
    queryKey: ['jobs', id],
    queryFn: ({ signal }) => body(api.GET('/api/v1/jobs/{id}', { params: { path: { id } }, signal })),
    refetchInterval: ({ state }) => (state.data && isOpen(state.data) ? 400 : false),
  });
}

export function useCancelJob(id: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => body(api.POST('/api/v1/jobs/{id}/cancel', { params: { path: { id } } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['jobs'] }),
  });
}
