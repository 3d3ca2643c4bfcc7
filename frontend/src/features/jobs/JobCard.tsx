import { Alert, Group, List, Paper, Stack, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '@/api/client';
import { isOpen, useJob, type Job } from '@/api/jobs';
import { Failure } from '@/components/Failure';
import { JobProgress } from '@/components/JobProgress';
import { Loaded } from '@/components/Loaded';
import { formatCount } from '@/lib/format';
import { inPlainWords } from '@/lib/wording';
import { JobState } from './JobState';

interface Props {
  id: string;
  /** Shown once the job has succeeded. */
  renderResult: (job: Job) => ReactNode;
}

export function JobCard({ id, renderResult }: Props) {
  const query = useJob(id);
  return (
    <Paper p="md" component="section" aria-label="Job">
      <Stack gap="sm">
        <Loaded query={query} what="the job">
          {(job) => (
            <>
              <Group justify="space-between" wrap="nowrap" align="start">
                <Text fw={600} size="sm" style={{ overflowWrap: 'anywhere' }}>
                  {job.title}
                </Text>
                <JobState job={job} />
              </Group>
              {isOpen(job) && <JobProgress job={job} />}
              {job.state === 'succeeded' && renderResult(job)}
              {job.state === 'cancelled' && <Text size="sm">{job.error?.detail}</Text>}
              {job.state === 'failed' && (
                <Failure title="The job failed" error={job.error && new ApiError(job.error)} />
              )}
              <Warnings job={job} />
            </>
          )}
        </Loaded>
      </Stack>
    </Paper>
  );
}

function Warnings({ job: { warnings } }: { job: Job }) {
  if (warnings.length === 0) {
    return null;
  }
  return (
    <Alert color="yellow" title={formatCount(warnings.length, 'warning')} icon={<TriangleAlert size={18} />}>
      <List size="sm" spacing={4} mah={280} style={{ overflowY: 'auto' }} tabIndex={0}>
        {warnings.map((warning, index) => (
          <List.Item key={index}>{inPlainWords(warning.detail)}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
