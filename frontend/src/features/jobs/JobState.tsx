import { Badge } from '@mantine/core';
import { isOpen, type Job } from '@/api/jobs';

const STATES = {
  queued: { label: 'Queued', color: 'gray' },
  running: { label: 'Running', color: 'indigo' },
  succeeded: { label: 'Succeeded', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  cancelled: { label: 'Cancelled', color: 'gray' },
};

export function JobState({ job }: { job: Job }) {
  const { label, color } = STATES[job.state];
  return (
    <Badge color={color} miw="max-content">
      {isOpen(job) && job.cancel_requested ? 'Cancelling' : label}
    </Badge>
  );
}
