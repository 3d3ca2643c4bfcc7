import { Code } from '@mantine/core';
import { DataTable, PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { dimensionNames } from '@/lib/dimensionNames';
import { useTags, type Table } from './api';

export function TableSchema({ table }: { table: Table }) {
  return (
    <DataTable
      label="columns"
      rows={table.columns}
      columns={[
        { title: 'Column', cell: ({ name }) => name },
        { title: 'Type', cell: ({ type, content }) => <Code>{content === 'value' ? type : content}</Code> },
        { title: 'Shape', cell: ({ shape }) => shape.map((length) => (length < 0 ? 'any' : length)).join(' × ') },
        { title: 'Dimensions', cell: ({ name }) => dimensionNames(table.features, name).join(', ') },
      ]}
    />
  );
}

export function SnapshotLink({ id }: { id: number }) {
  return <TextLink to={`?snapshot=${id}`}>Snapshot {id}</TextLink>;
}

export function TableTags({ table }: { table: Table }) {
  return (
    <PagedTable
      what="tags"
      query={useTags(table.name)}
      columns={[
        { title: 'Tag', cell: ({ name }) => name },
        { title: 'Snapshot', cell: ({ snapshot }) => <SnapshotLink id={snapshot} /> },
        { title: 'Held by', cell: ({ reserved }) => (reserved ? 'Windrow, for a version or a restore' : 'A user') },
      ]}
      empty={<Empty title="No tags">A tag keeps a snapshot from expiring. Pinning a dataset makes one.</Empty>}
    />
  );
}
