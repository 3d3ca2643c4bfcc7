import { Badge, Group, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatOffset } from '@/lib/format';
import type { Track } from './signals';

interface Props {
  track: Track<unknown>;
  /** The position of the value on show. */
  position: number;
  children: ReactNode;
}

export function TrackCard({ track: { name, offsets, padded }, position, children }: Props) {
  const paddedCount = padded.filter(Boolean).length;
  return (
    <Paper p="xs" component="figure" m={0} aria-label={name} miw={0}>
      <Stack gap={6}>
        <Group gap="xs" wrap="nowrap" h={20} component="figcaption">
          <Text size="xs" fw={600} truncate title={name} mr="auto">
            {name}
          </Text>
          {paddedCount > 0 && (
            <Badge bg="var(--surface-padding)" c="var(--text-padding)" flex="none">
              {paddedCount} of {padded.length} padded
            </Badge>
          )}
          <Text size="xs" c="dimmed" flex="none">
            at {formatOffset(offsets[position] ?? 0)}
            {padded[position] && ', padding'}
          </Text>
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}
