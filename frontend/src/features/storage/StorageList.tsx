import { Badge, Button, Stack, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';
import { DataTable, type TableColumn } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatBytes, formatTime } from '@/lib/format';
import { links } from '@/lib/links';

// The page size is small, because the server reads all of a table's Paimon manifests to measure it.
const TABLES_AT_ONCE = 10;

const COLUMNS: TableColumn<Schemas['StoredVersion']>[] = [
  {
    title: 'Version',
    cell: ({ id, dataset, number }) => (
      <TextLink to={links.version(id)}>{number == null ? `${dataset}, derived` : `${dataset}@${number}`}</TextLink>
    ),
  },
  { title: 'Pinned', cell: ({ created_at }) => formatTime(created_at) },
  { title: 'Runs', numeric: true, cell: ({ runs }) => runs },
  {
    title: 'Snapshot',
    cell: ({ holds }) =>
      holds ? `${holds.snapshot}${holds.expired ? ', expired' : ''}` : <Badge color="red">Gone</Badge>,
  },
  { title: 'Snapshot size', numeric: true, cell: ({ holds }) => holds && formatBytes(holds.bytes) },
  { title: 'Keeps alive', numeric: true, cell: ({ holds }) => holds && formatBytes(holds.retained_bytes) },
  { title: 'Keeps alive alone', numeric: true, cell: ({ holds }) => holds && formatBytes(holds.exclusive_bytes) },
];

export function StorageList() {
  const query = useInfiniteQuery(
    listOptions(['storage'], (cursor, signal) =>
      body(api.GET('/api/v1/storage', { params: { query: { cursor, limit: TABLES_AT_ONCE } }, signal })),
    ),
  );
  return (
    <Loaded query={query} what="the sizes">
      {(tables) => (
        <Stack gap="lg">
          {tables.length === 0 && (
            <Empty title="No versions yet">Pin a dataset to see here what its version keeps.</Empty>
          )}
          {tables.map((table) => (
            <StoredTable key={`${table.table}$${table.branch}`} {...table} />
          ))}
          {query.hasNextPage && (
            <Button variant="default" loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
              Show more tables
            </Button>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

function StoredTable({ table, branch, bytes, retained_bytes, versions }: Schemas['StoredTable']) {
  const sizes = (
    <Text size="sm" c="dimmed">
      {bytes == null
        ? 'The table is gone'
        : `${formatBytes(bytes)} now, and ${formatBytes(retained_bytes ?? 0)} kept alive by tags`}
    </Text>
  );
  return (
    <Section title={branch === 'main' ? table : `${table}, branch ${branch}`} actions={sizes}>
      <DataTable label={`versions of ${table}`} columns={COLUMNS} rows={versions} />
    </Section>
  );
}
