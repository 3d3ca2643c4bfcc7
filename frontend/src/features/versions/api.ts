import { useAction } from '@/api/action';
import { api, body, type Schemas } from '@/api/client';
import { useStartedJob } from '@/api/jobs';

/** Saves the dataset, then starts the job that pins it. */
export function usePin(name: string, save: () => Promise<unknown>) {
  return useAction({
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

export function useStartExport(id: string) {
  return useAction({
    mutationFn: (request: Schemas['ExportRequest']) =>
      body(api.POST('/api/v1/versions/{id}/exports', { params: { path: { id } }, body: request })),
  });
}

export function restoreVersion(name: string, number: number) {
  const path = { name, number: String(number) };
  return body(api.POST('/api/v1/datasets/{name}/versions/{number}/restore', { params: { path } }));
}

export function useStatistics(id: string) {
  return useStartedJob(['stats', id], () =>
    body(api.POST('/api/v1/versions/{id}/stats', { params: { path: { id } } })),
  );
}

export function useDiff(id: string, from: string) {
  return useStartedJob(['diff', id, from], () =>
    body(api.POST('/api/v1/versions/{id}/diff', { params: { path: { id } }, body: { from } })),
  );
}
