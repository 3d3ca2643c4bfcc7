import { Button, Group, Pill, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { PagedTable, type TableColumn } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Form } from '@/components/Form';
import { formatValue } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import { useIntegerParameter, useQueryParameter } from '@/lib/url';
import { useRows, type Table } from './api';

export function TableRows({ table }: { table: Table }) {
  const [where, setWhere] = useQueryParameter('where');
  const [snapshot, setSnapshot] = useIntegerParameter('snapshot');
  const [typed, setTyped] = useState(where);
  const rows = useRows(table.name, where || undefined, snapshot || undefined);
  const isBadFilter = where !== '' && rows.error !== null && rows.data === undefined;
  return (
    <Stack gap="sm">
      <Form onSubmit={() => (typed.trim() === where ? void rows.refetch() : setWhere(typed.trim()))}>
        <Group gap="xs" align="start">
          <TextInput
            flex={1}
            maw={640}
            aria-label="Row filter"
            placeholder="A SQL condition, such as episode_index = 3 AND frame_index < 10"
            spellCheck={false}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            error={isBadFilter && rows.error.message}
          />
          <Button type="submit" variant="default">
            Filter
          </Button>
          {snapshot > 0 && (
            <Pill size="md" mt={6} withRemoveButton onRemove={() => setSnapshot(0)} removeButtonProps={SHOW_LATEST}>
              Snapshot {snapshot}
            </Pill>
          )}
        </Group>
      </Form>
      {!isBadFilter && (
        <PagedTable
          what="rows"
          query={rows}
          columns={columnsOf(rows.data ?? [])}
          empty={
            <Empty title="No rows">
              {where ? 'No row matches this filter. Change it or clear it.' : 'Import data to add some.'}
            </Empty>
          }
        />
      )}
    </Stack>
  );
}

const SHOW_LATEST = { 'aria-label': 'Show the latest snapshot', 'aria-hidden': false, tabIndex: 0 };

/** An older snapshot may have other columns than the table has now, so the rows decide. */
function columnsOf(rows: JsonObject[]): TableColumn<JsonObject>[] {
  return Object.keys(rows[0] ?? {}).map((name) => ({
    title: name,
    numeric: rows.some((row) => typeof row[name] === 'number'),
    cell: (row) => <Cell value={row[name]} />,
  }));
}

const LONGEST_CELL = 1000;

function Cell({ value }: { value: unknown }) {
  const text = formatValue(value).slice(0, LONGEST_CELL);
  return (
    <Text
      span
      inherit
      c={value === null ? 'dimmed' : undefined}
      title={typeof value === 'number' ? String(value) : text}
    >
      {text}
    </Text>
  );
}
