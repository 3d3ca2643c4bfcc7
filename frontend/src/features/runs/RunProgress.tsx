import { Group, Progress, Text } from '@mantine/core';
import { formatInteger, formatTime } from '@/lib/format';
import { useRunProgress, type Run } from './api';

/** How far the trainer has fetched, which is a few steps ahead of what it has trained on. */
export function RunProgress({ run, isLive }: { run: Run; isLive?: boolean }) {
  const { data: progress, error } = useRunProgress(run.id, isLive);
  if (progress?.step == null) {
    return (
      <Text span size="sm" c="dimmed">
        {error ? 'Unknown' : progress && 'Not read yet'}
      </Text>
    );
  }
  const fetched = progress.step + 1;
  return (
    <Group gap="xs" wrap="nowrap">
      {run.total_steps != null && (
        <Progress w={90} aria-label="Steps fetched" value={(100 * fetched) / run.total_steps} />
      )}
      <Text span size="sm">
        {formatInteger(fetched)}
        {run.total_steps != null && ` of ${formatInteger(run.total_steps)}`} steps
        {isLive && progress.read_at && `, the last at ${formatTime(progress.read_at)}`}
      </Text>
    </Group>
  );
}
