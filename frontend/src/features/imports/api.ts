import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';

export type NewImport = Schemas['NewImport'];
export type FolderEntry = Schemas['FolderEntry'];

/** Lists a folder, or with an empty path the import roots. */
export function useFolder(path: string) {
  return useInfiniteQuery({
    queryKey: ['folders', path],
    queryFn: ({ pageParam: cursor, signal }) =>
      body(api.GET('/api/v1/imports/browse', { params: { query: { path, cursor } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => ({ parent: pages[0]?.parent ?? '', entries: pages.flatMap((page) => page.items) }),
  });
}

export function useStartImport() {
  return useMutation({ mutationFn: (request: NewImport) => body(api.POST('/api/v1/imports', { body: request })) });
}
