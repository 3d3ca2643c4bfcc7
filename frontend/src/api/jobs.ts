import { skipToken, useQuery, useQueryClient, type QueryKey } from '@tanstack/react-query';
import { useAction } from './action';
import { api, ApiError, body, type Schemas } from './client';

export type Job = Schemas['Job'];

export function isOpen(job: Job) {
  return job.state === 'queued' || job.state === 'running';
}

/** Follows a job until it ends. */
export function useJob(id: string | undefined) {
  return useQuery({
    queryKey: ['jobs', id],
    queryFn: id ? ({ signal }) => body(api.GET('/api/v1/jobs/{id}', { params: { path: { id } }, signal })) : skipToken,
    refetchInterval: ({ state }) => (state.data && isOpen(state.data) ? 400 : false),
  });
}

export function useCancelJob(id: string) {
  const queries = useQueryClient();
  return useAction({
    mutationFn: () => body(api.POST('/api/v1/jobs/{id}/cancel', { params: { path: { id } } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['jobs'] }),
  });
}

/** Starts a job once for each key, and follows it. */
export function useStartedJob(key: QueryKey, start: () => Promise<Job>) {
  const started = useQuery({ queryKey: ['started', ...key], queryFn: start, staleTime: Infinity });
  const followed = useJob(started.data?.id);
  const job = followed.data;
  return {
    job,
    error: started.error ?? followed.error ?? (job?.error ? new ApiError(job.error) : null),
    retry: started.refetch,
  };
}

export type StartedJob = ReturnType<typeof useStartedJob>;

/** Waits for a job to end, and gives the job. A failure or a cancel is thrown. */
export async function finished(started: Promise<Job>) {
  let job = await started;
  while (isOpen(job)) {
    job = await body(api.GET('/api/v1/jobs/{id}', { params: { path: { id: job.id }, query: { wait: 30 } } }));
  }
  if (job.error) {
    throw new ApiError(job.error);
  }
  return job;
}
