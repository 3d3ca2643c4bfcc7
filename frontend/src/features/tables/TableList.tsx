import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { formatInteger } from '@/lib/format';
import { links } from '@/lib/links';
import { useTables } from './api';

export function TableList() {
  return (
    <PagedTable
      what="tables"
      query={useTables()}
      columns={[
        { title: 'Table', cell: ({ name }) => <TextLink to={links.table(name)}>{name}</TextLink> },
        { title: 'Rows', numeric: true, cell: ({ rows }) => formatInteger(rows) },
        { title: 'Columns', numeric: true, cell: ({ columns }) => columns.length },
        { title: 'Snapshot', numeric: true, cell: ({ snapshot }) => snapshot },
        { title: 'Robot', cell: (table) => table.robot_type },
      ]}
      empty={<NoTables />}
    />
  );
}

export function NoTables() {
  return (
    <Empty title="No tables yet" action={{ label: 'Import data', to: '/import', needs: 'curator' }}>
      Import a LeRobot dataset or data files. Tables that other engines write to the catalog appear here too.
    </Empty>
  );
}
