import { Code, MultiSelect, Stack } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { formatBytes, formatExact, formatInteger } from '@/lib/format';
import { asObject } from '@/lib/json';
import { useIntegerParameter, useQueryParameter } from '@/lib/url';
import { useFiles, type Table } from './api';

function describe(statistics: Schemas['ColumnStatistics'] | undefined) {
  const bounds = statistics?.min == null ? [] : [`${formatExact(statistics.min)} to ${formatExact(statistics.max)}`];
  return [...bounds, ...(statistics?.null_count ? [`${formatInteger(statistics.null_count)} null`] : [])].join(', ');
}

export function TableFiles({ table }: { table: Table }) {
  const [snapshot] = useIntegerParameter('snapshot');
  const [inUrl, setInUrl] = useQueryParameter('columns');
  const scalars = table.columns
    .filter(({ shape, content }) => shape.length === 0 && content === 'value')
    .map(({ name }) => name);
  const chosen = inUrl ? scalars.filter((_name, at) => inUrl.split(',').includes(String(at))) : scalars.slice(0, 3);
  return (
    <Stack gap="sm">
      <MultiSelect
        label={snapshot ? `Statistics in snapshot ${snapshot} for` : 'Statistics for'}
        maw={760}
        searchable
        data={scalars}
        value={chosen}
        onChange={(names) => setInUrl(names.map((name) => scalars.indexOf(name)).join() || 'none')}
      />
      <PagedTable
        what="files"
        query={useFiles(table.name, chosen, snapshot || undefined)}
        columns={[
          { title: 'File', cell: ({ name }) => <Code>{name}</Code> },
          { title: 'Rows', numeric: true, cell: ({ rows }) => formatInteger(rows) },
          { title: 'Size', numeric: true, cell: ({ bytes }) => formatBytes(bytes) },
          { title: 'Row groups', numeric: true, cell: (file) => file.row_groups.length || '' },
          ...chosen.map((name) => ({
            title: name,
            cell: (file: Schemas['TableFile']) => describe(file.statistics[name]),
          })),
          {
            title: 'Partition',
            cell: ({ partition }) =>
              Object.entries(asObject(partition))
                .map(([key, value]) => `${key}=${formatExact(value)}`)
                .join('/'),
          },
        ]}
        empty={<Empty title="No files">Import data into this table.</Empty>}
      />
    </Stack>
  );
}
