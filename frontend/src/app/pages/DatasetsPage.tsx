import { Button } from '@mantine/core';
import { Link } from 'react-router';
import { Allowed } from '@/components/Allowed';
import { Page } from '@/components/Page';
import { DatasetList } from '@/features/datasets/DatasetList';

export function DatasetsPage() {
  const actions = (
    <Allowed to="curator">
      <Button component={Link} to="/new-dataset">
        New dataset
      </Button>
    </Allowed>
  );
  return (
    <Page title="Datasets" actions={actions}>
      <DatasetList />
    </Page>
  );
}
