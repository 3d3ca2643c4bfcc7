import { Button, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { ScanSearch } from 'lucide-react';
import { useEffect } from 'react';
import { useAction } from '@/api/action';
import { ApiError } from '@/api/client';
import { isOpen, useJob } from '@/api/jobs';
import { useMay } from '@/api/session';
import { Failure } from '@/components/Failure';
import { JobProgress } from '@/components/JobProgress';
import { useQueryParameter } from '@/lib/url';
import { galleryKey, startQualityCheck } from './api';

/** Offers the quality check, and reloads the episodes once it has run. */
export function QualityCheck({ version }: { version: string }) {
  const [id, setId] = useQueryParameter('job');
  const start = useAction({ mutationFn: () => startQualityCheck(version), onSuccess: (job) => setId(job.id) });
  const job = useJob(id || undefined).data;
  const queries = useQueryClient();
  const may = useMay();
  const isDone = job?.state === 'succeeded';
  useEffect(() => {
    if (isDone) {
      void queries.invalidateQueries({ queryKey: galleryKey(version) });
    }
  }, [isDone, queries, version]);

  if (job && isOpen(job)) {
    return <JobProgress job={job} />;
  }
  if (!may('curator')) {
    return null;
  }
  return (
    <Stack gap={4}>
      <Button
        variant="light"
        size="xs"
        leftSection={<ScanSearch size={15} />}
        loading={start.isPending}
        onClick={() => start.mutate()}
      >
        Run quality checks
      </Button>
      <Text size="xs" c="dimmed">
        They look for frozen cameras, spikes, idle ends and more, and measure each episode.
      </Text>
      <Failure title="The checks did not run" error={start.error ?? (job?.error && new ApiError(job.error))} />
    </Stack>
  );
}
