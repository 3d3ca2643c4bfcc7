import { useInfiniteQuery, useMutation, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';

export type Version = Schemas['Version'];

export function versionLabel({ number, parent }: Version) {
  return number != null ? `Version ${number}` : parent ? 'Derived version' : 'Preview';
}

/** Newest first. */
export function useVersions(name: string) {
  return useInfiniteQuery(
    listOptions(['datasets', name, 'versions'], (cursor) =>
      body(api.GET('/api/v1/datasets/{name}/versions', { params: { path: { name }, query: { cursor } } })),
    ),
  );
}

export function useVersion(id: string) {
  return useQuery({
    queryKey: ['versions', id],
    queryFn: () => body(api.GET('/api/v1/versions/{id}', { params: { path: { id } } })),
  });
}

/** Saves the dataset, then starts the job that pins it. */
export function usePin(name: string, save: () => Promise<unknown>) {
  return useMutation({
    mutationFn: async (message: string) => {
      await save();
      const request = { params: { path: { name } }, body: { message: message || undefined } };
      return body(api.POST('/api/v1/datasets/{name}/versions', request));
    },
  });
}

export function deleteVersion(id: string) {
  return body(api.DELETE('/api/v1/versions/{id}', { params: { path: { id } } }));
}

export function fetchBatch(id: string, indices: number[]) {
  return body(
    api.POST('/api/v1/versions/{id}/batch', { params: { path: { id } }, body: { indices }, parseAs: 'blob' }),
  );
}
