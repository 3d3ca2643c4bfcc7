import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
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
  return useMutation({ mutationFn: (run: NewRun) => body(api.POST('/api/v1/runs', { body: run })) });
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

export function useSaveCheckpoint(id: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (checkpoint: Schemas['NewCheckpoint']) =>
      body(api.POST('/api/v1/runs/{id}/checkpoints', { params: { path: { id } }, body: checkpoint })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['runs', id, 'checkpoints'] }),
  });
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
    queryFn: ({ signal }) =>
      body(api.GET('/api/v1/runs/{id}/batches/{step}/samples', { params: { path: { id, step } }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}
