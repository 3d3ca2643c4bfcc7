import { Stack, Text } from '@mantine/core';
import type { Version } from '@/api/versions';
import { DataTable } from '@/components/DataTable';
import { formatInteger, formatSeconds } from '@/lib/format';

/** How far each aligned column's messages are from their rows' times. */
export function AlignmentReport({ version: { alignment } }: { version: Version }) {
  return (
    alignment && (
      <Stack gap="xs">
        <DataTable
          label="ages of messages"
          rows={Object.entries(alignment)}
          columns={[
            { title: 'Column', cell: ([column]) => column },
            { title: 'Median age', numeric: true, cell: ([, { age_s }]) => formatSeconds(age_s.q50) },
            { title: '99% within', numeric: true, cell: ([, { age_s }]) => formatSeconds(age_s.q99) },
            { title: 'Oldest', numeric: true, cell: ([, { age_s }]) => formatSeconds(age_s.max) },
            {
              title: 'Stale rows',
              numeric: true,
              cell: ([, { stale }]) => (
                <Text span inherit fw={stale > 0 ? 600 : undefined} c={stale > 0 ? 'var(--text-padding)' : undefined}>
                  {formatInteger(stale)}
                </Text>
              ),
            },
          ]}
        />
        <Text size="xs" c="dimmed">
          An age is the time between a row and the message that it uses. Past the longest gap, the row is stale.
        </Text>
      </Stack>
    )
  );
}
