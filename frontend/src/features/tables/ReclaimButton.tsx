import { Alert, Button, Group, Modal, NumberInput, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useAction } from '@/api/action';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { formatBytes } from '@/lib/format';
import { reclaimTable } from './api';

const USUAL_DAYS = 7;

/** Frees the space of a table's old snapshots, after showing how much that would be. */
export function ReclaimButton({ table, small }: { table: string; small?: boolean }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button
        variant="default"
        size={small ? 'compact-xs' : undefined}
        aria-label={small ? `Free space in ${table}` : undefined}
        onClick={() => setOpened(true)}
      >
        Free space
      </Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title={`Free space in ${table}`}>
        <ReclaimForm table={table} />
      </Modal>
    </>
  );
}

function ReclaimForm({ table }: { table: string }) {
  const [typed, setTyped] = useState<number | string>(USUAL_DAYS);
  const [days] = useDebouncedValue(typed, 400);
  const queries = useQueryClient();
  const offer = useQuery({
    queryKey: ['reclaimable', table, days],
    queryFn: days === '' ? skipToken : () => reclaimTable(table, Number(days), true),
    gcTime: 0,
    staleTime: Infinity,
  });
  const reclaim = useAction({
    mutationFn: () => reclaimTable(table, Number(days), false),
    onSuccess: () => queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'reclaimable' }),
  });
  const job = reclaim.data ?? (typed === days ? offer.data : undefined);
  const bytes = job?.result?.bytes;
  const warnings = job?.warnings.map(({ detail }) => (
    <Alert key={detail} color="yellow" py="xs">
      {detail}
    </Alert>
  ));
  if (reclaim.data) {
    return (
      <Stack gap="sm">
        <Text size="sm" role="status">
          Freed {formatBytes(bytes ?? 0)}.
        </Text>
        {warnings}
      </Stack>
    );
  }
  return (
    <Form onSubmit={() => bytes && reclaim.mutate()}>
      <Text size="sm">
        Removes old snapshots, which can then no longer be restored. The table's rows, and all that pinned versions
        read, stay.
      </Text>
      <NumberInput
        label="Days to keep"
        description="A snapshot stays if it was replaced this recently. With 0, only the latest stays."
        data-autofocus
        allowNegative={false}
        value={typed}
        onChange={setTyped}
      />
      <Text size="sm" fw={600} role="status" mih={20}>
        {bytes === undefined
          ? typed !== '' && !offer.error && 'Measuring…'
          : bytes > 0
            ? `This frees ${formatBytes(bytes)}.`
            : 'There is nothing to free.'}
      </Text>
      {warnings}
      <Failure title="Could not free the space" error={reclaim.error ?? offer.error} />
      <Group justify="end">
        <Button type="submit" color="red.9" disabled={!bytes} loading={reclaim.isPending}>
          Free space
        </Button>
      </Group>
    </Form>
  );
}
