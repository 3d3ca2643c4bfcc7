import { Button, Group, Paper, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '@/api/client';
import { isOpen, useCancelJob, type Job, type StartedJob } from '@/api/jobs';
import { useMayChange } from '@/api/session';
import { formatBytes, formatInteger } from '@/lib/format';
import { Failure } from './Failure';
import { Loading } from './Loaded';

export function progressText({ progress: { done, total, unit } }: Job) {
  if (unit === '') {
    return '';
  }
  const amounts = total > 0 ? [done, total] : [done];
  return unit === 'bytes'
    ? amounts.map(formatBytes).join(' of ')
    : `${amounts.map(formatInteger).join(' of ')} ${unit}`;
}

/** An unfinished job's progress, and a way to cancel it. */
export function JobProgress({ job }: { job: Job }) {
  const cancel = useCancelJob(job.id);
  const mayCancel = useMayChange(job.author);
  const { done, total } = job.progress;
  return (
    <Stack gap="xs">
      <Progress aria-label="Progress" value={total > 0 ? (100 * done) / total : 100} animated={total === 0} />
      <Group justify="space-between" gap={4}>
        <Text size="sm" c="dimmed">
          {progressText(job) || (job.state === 'queued' ? 'Waiting for a free worker' : 'Starting')}
        </Text>
        {mayCancel && (
          <Button variant="default" size="xs" disabled={job.cancel_requested} onClick={() => cancel.mutate()}>
            Cancel job
          </Button>
        )}
      </Group>
      <Failure title="Could not cancel the job" error={cancel.error} />
    </Stack>
  );
}

interface Props {
  started: StartedJob;
  /** The thing's name, shown after "Loading", such as "the statistics". */
  what: string;
  children: (result: Schemas['JobResult']) => ReactNode;
}

/** A job's result, or its progress or failure. */
export function Computed({ started: { job, error, retry }, what, children }: Props) {
  if (error) {
    return <Failure title={`Could not compute ${what}`} error={error} onRetry={retry} />;
  }
  if (!job) {
    return <Loading what={what} />;
  }
  return isOpen(job) ? (
    <Paper p="md" maw={560}>
      <JobProgress job={job} />
    </Paper>
  ) : (
    children(job.result ?? {})
  );
}
