import { keepPreviousData, useInfiniteQuery, useQuery, useQueryClient } from '@tanstack/react-query';
import { useAction } from '@/api/action';
import { api, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';

export type Run = Schemas['Run'];
export type NewRun = Schemas['NewRun'];

export function runLabel(run: Run) {
  return run.name ?? `Run ${run.id.slice(0, 8)}`;
}

export function useRuns(version: string | undefined) {
  return useInfiniteQuery(
    listOptions(['runs', { version }], (cursor) =>
      body(api.GET('/api/v1/runs', { params: { query: { version, cursor } } })),
    ),
  );
}

export function useRun(id: string) {
  return useQuery({
    queryKey: ['runs', id],
    queryFn: () => body(api.GET('/api/v1/runs/{id}', { params: { path: { id } } })),
  });
}

export function useCreateRun() {
  return useAction({ mutationFn: (run: NewRun) => body(api.POST('/api/v1/runs', { body: run })) });
}

export function deleteRun(id: string) {
  return body(api.DELETE('/api/v1/runs/{id}', { params: { path: { id } } }));
}

/** A run's checkpoints. They are reloaded, since a trainer may add more while the page is open. */
export function useCheckpoints(id: string) {
  return useInfiniteQuery({
    ...listOptions(['runs', id, 'checkpoints'], (cursor) =>
      body(api.GET('/api/v1/runs/{id}/checkpoints', { params: { path: { id }, query: { cursor } } })),
    ),
    refetchInterval: 5000,
  });
}

export function deleteCheckpoint(id: string, checkpoint: string) {
  return body(api.DELETE('/api/v1/runs/{id}/checkpoints/{checkpoint}', { params: { path: { id, checkpoint } } }));
}

export function useBookmarks(id: string) {
  return useInfiniteQuery(
    listOptions(['runs', id, 'bookmarks'], (cursor) =>
      body(api.GET('/api/v1/runs/{id}/bookmarks', { params: { path: { id }, query: { cursor } } })),
    ),
  );
}

export function useAddBookmark(id: string) {
  const queries = useQueryClient();
  return useAction({
    mutationFn: (bookmark: Schemas['NewBookmark']) =>
      body(api.POST('/api/v1/runs/{id}/bookmarks', { params: { path: { id } }, body: bookmark })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['runs', id, 'bookmarks'] }),
  });
}

export function deleteBookmark(id: string, bookmark: string) {
  return body(api.DELETE('/api/v1/runs/{id}/bookmarks/{bookmark}', { params: { path: { id, bookmark } } }));
}

export function useRunProgress(id: string, isLive = false) {
  return useQuery({
    queryKey: ['runs', id, 'progress'],
    queryFn: () => body(api.GET('/api/v1/runs/{id}/progress', { params: { path: { id } } })),
    refetchInterval: isLive && 2000,
  });
}

export function useStepSamples(id: string, step: number) {
  return useQuery({
    queryKey: ['runs', id, 'steps', step],
    // The step before stays on show until this one arrives, so the result names its step.
    queryFn: async ({ signal }) => ({
      step,
      ...(await body(api.GET('/api/v1/runs/{id}/batches/{step}/samples', { params: { path: { id, step } }, signal }))),
    }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}
