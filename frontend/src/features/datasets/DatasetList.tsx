import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { formatTime } from '@/lib/format';
import { links } from '@/lib/links';
import { useDatasets } from './api';
import { tableOf } from './windows/spec';

export function DatasetList() {
  return (
    <PagedTable
      what="datasets"
      query={useDatasets()}
      columns={[
        { title: 'Dataset', cell: ({ name }) => <TextLink to={links.dataset(name)}>{name}</TextLink> },
        { title: 'Kind', cell: ({ kind }) => kind },
        { title: 'Table', cell: ({ spec }) => tableOf(spec) },
        { title: 'Description', cell: ({ description }) => description },
        { title: 'Changed', cell: (dataset) => formatTime(dataset.updated_at) },
      ]}
      empty={
        <Empty title="No datasets yet" action={{ label: 'Define a dataset', to: '/new-dataset', needs: 'curator' }}>
          A dataset says what a sample of a table is: which columns, and which rows around each anchor.
        </Empty>
      }
    />
  );
}
