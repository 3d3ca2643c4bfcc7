import { Code } from '@mantine/core';
import { DataTable, PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { dimensionNames } from '@/lib/dimensionNames';
import { formatTime } from '@/lib/format';
import { useSnapshots, useTags, type Table } from './api';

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

function SnapshotLink({ id }: { id: number }) {
  return <TextLink to={`?snapshot=${id}`}>Snapshot {id}</TextLink>;
}

export function TableSnapshots({ table }: { table: Table }) {
  return (
    <PagedTable
      what="snapshots"
      query={useSnapshots(table.name)}
      columns={[
        { title: 'Snapshot', cell: ({ id }) => <SnapshotLink id={id} /> },
        { title: 'Kind', cell: ({ kind }) => kind },
        { title: 'Schema', numeric: true, cell: (snapshot) => snapshot.schema_id },
        { title: 'Writer', cell: ({ user }) => <Code>{user}</Code> },
        { title: 'Committed', cell: (snapshot) => formatTime(snapshot.time) },
      ]}
      empty={<Empty title="No snapshots">Each import or write makes one. Import data into this table.</Empty>}
    />
  );
}

export function TableTags({ table }: { table: Table }) {
  return (
    <PagedTable
      what="tags"
      query={useTags(table.name)}
      columns={[
        { title: 'Tag', cell: ({ name }) => name },
        { title: 'Snapshot', cell: ({ snapshot }) => <SnapshotLink id={snapshot} /> },
        { title: 'Held by', cell: ({ reserved }) => (reserved ? 'Windrow, for a pinned version' : 'A user') },
      ]}
      empty={
        <Empty title="No tags">A tag keeps a snapshot from expiring. Pin a dataset, or set one through the API.</Empty>
      }
    />
  );
}
