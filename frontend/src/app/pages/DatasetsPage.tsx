import { Button } from '@mantine/core';
import { Link } from 'react-router';
import { Page } from '@/components/Page';
import { DatasetList } from '@/features/datasets/DatasetList';

export function DatasetsPage() {
  const actions = (
    <Button component={Link} to="/new-dataset">
      New dataset
    </Button>
  );
  return (
    <Page title="Datasets" actions={actions}>
      <DatasetList />
    </Page>
  );
}
