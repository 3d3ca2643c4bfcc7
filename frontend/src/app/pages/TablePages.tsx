import { Button, Stack } from '@mantine/core';
import { Link } from 'react-router';
import { Allowed } from '@/components/Allowed';
import { DeleteButton } from '@/components/DeleteButton';
import { Facts } from '@/components/Facts';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { UrlTabs } from '@/components/UrlTabs';
import { hasEpisodes, TableEpisodes } from '@/features/review/TableEpisodes';
import { Lanes } from '@/features/streams/Lanes';
import { TopicList } from '@/features/streams/TopicList';
import { deleteTable, useTable } from '@/features/tables/api';
import { ReclaimButton } from '@/features/tables/ReclaimButton';
import { TableSchema, TableTags } from '@/features/tables/TableDetails';
import { TableFiles } from '@/features/tables/TableFiles';
import { TableHistory } from '@/features/tables/TableHistory';
import { TableList } from '@/features/tables/TableList';
import { TableRows } from '@/features/tables/TableRows';
import { formatInteger } from '@/lib/format';
import { links } from '@/lib/links';
import { usePathParameter } from '@/lib/url';

export function TablesPage() {
  const actions = (
    <Allowed to="curator">
      <Button component={Link} to="/import">
        Import
      </Button>
    </Allowed>
  );
  return (
    <Page title="Tables" actions={actions}>
      <TableList />
    </Page>
  );
}

export function TablePage() {
  const name = usePathParameter('name');
  const query = useTable(name);
  const actions = query.data && (
    <Allowed to="curator">
      <DeleteButton
        what={name}
        consequence="Its rows, its videos and its whole history are removed for good. To take back only the last import, open History."
        remove={() => deleteTable(name)}
        then="/tables"
      />
      <ReclaimButton table={name} />
      <Button component={Link} to={`/import?table=${encodeURIComponent(name)}`} variant="default">
        Append
      </Button>
      <Button component={Link} to={links.newDataset(name)}>
        Define a dataset
      </Button>
    </Allowed>
  );
  return (
    <Page title={name} parents={[{ label: 'Tables', to: '/tables' }]} actions={actions}>
      <Loaded query={query} what="the table">
        {(table) => (
          <>
            <Facts
              facts={{
                Rows: formatInteger(table.rows),
                Columns: table.columns.length,
                'Latest snapshot': table.snapshot,
                'Frame rate': table.fps && `${table.fps} fps`,
                Robot: table.robot_type,
              }}
            />
            <UrlTabs
              tabs={{
                ...(table.holds_streams && {
                  Streams: (
                    <Stack>
                      <Lanes table={table} />
                      <TopicList table={table} />
                    </Stack>
                  ),
                }),
                Rows: <TableRows key={name} table={table} />,
                ...(hasEpisodes(table) && { Episodes: <TableEpisodes table={table} /> }),
                History: <TableHistory table={table} />,
                Schema: <TableSchema table={table} />,
                Tags: <TableTags table={table} />,
                Files: <TableFiles table={table} />,
              }}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
