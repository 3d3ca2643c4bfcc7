import { Badge } from '@mantine/core';
import { formatBytes, formatInteger } from '@/lib/format';
import { isOpen, type Job } from './api';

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

export function progressText({ progress: { done, total, unit } }: Job) {
  if (unit === '') {
    return '';
  }
  const amounts = total > 0 ? [done, total] : [done];
  return unit === 'bytes'
    ? amounts.map(formatBytes).join(' of ')
    : `${amounts.map(formatInteger).join(' of ')} ${unit}`;
}
