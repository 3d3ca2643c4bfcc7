import { Text, Title } from '@mantine/core';
import { useSession } from '@/api/session';
import { Page } from '@/components/Page';
import { NewTokenButton } from '@/features/access/NewTokenButton';
import { TokenList } from '@/features/access/TokenList';
import { StorageList } from '@/features/storage/StorageList';
import { StorageTotals } from '@/features/storage/StorageTotals';
import { ReclaimButton } from '@/features/tables/ReclaimButton';

export function StoragePage() {
  return (
    <Page title="Storage">
      <StorageTotals renderTableAction={(table) => <ReclaimButton small table={table} />} />
      <div>
        <Title order={2}>What versions keep alive</Title>
        <Text size="sm" c="dimmed">
          A version keeps the files that its table has since replaced. To free them, delete the version and then free
          space in its table.
        </Text>
      </div>
      <StorageList />
    </Page>
  );
}

export function TokensPage() {
  const isUnused = useSession().data?.required === false;
  return (
    <Page
      title="Tokens"
      description={isUnused && 'This server asks for no sign-in, so tokens have no effect yet.'}
      actions={<NewTokenButton />}
    >
      <TokenList />
    </Page>
  );
}
