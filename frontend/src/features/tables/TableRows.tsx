import { Button, Group, Pill, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { PagedTable, type TableColumn } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Form } from '@/components/Form';
import { formatExact } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import { useIntegerParameter, useQueryParameter } from '@/lib/url';
import { rowPictureUrl, useRows, type Table } from './api';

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
          columns={columnsOf(table, snapshot || (table.snapshot ?? 0), rows.data ?? [])}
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
function columnsOf(table: Table, snapshot: number, rows: JsonObject[]): TableColumn<JsonObject>[] {
  const cameras = table.columns.filter(({ content }) => table.row_ids && content !== 'value').map(({ name }) => name);
  const names = Object.keys(rows[0] ?? {});
  // Pictures come right after the row id, so that they are in sight however many columns there are.
  const rank = (name: string) => (name === ROW_ID ? 0 : cameras.includes(name) ? 1 : 2);
  return names
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => ({
      title: name,
      numeric: rows.some((row) => typeof row[name] === 'number'),
      cell: (row) =>
        cameras.includes(name) && row[name] !== null ? (
          <Picture column={name} url={(height) => rowPictureUrl(table.name, snapshot, name, row[ROW_ID], height)} />
        ) : (
          <Cell value={row[name]} />
        ),
    }));
}

const ROW_ID = '_ROW_ID';
const PICTURE_HEIGHT = 54;

function Picture({ column, url }: { column: string; url: (height: number) => string }) {
  return (
    <a href={url(2160)} target="_blank" rel="noreferrer" style={{ display: 'block', width: 'fit-content' }}>
      <img
        src={url(2 * PICTURE_HEIGHT)}
        alt={column}
        loading="lazy"
        height={PICTURE_HEIGHT}
        style={{ display: 'block', minWidth: PICTURE_HEIGHT, objectFit: 'contain' }}
      />
    </a>
  );
}

const LONGEST_CELL = 1000;

function Cell({ value }: { value: unknown }) {
  const text = formatExact(value).slice(0, LONGEST_CELL);
  return (
    <Text span inherit c={value === null ? 'dimmed' : undefined} title={text}>
      {text}
    </Text>
  );
}
