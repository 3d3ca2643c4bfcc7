import { useSession } from '@/api/session';
import { Page } from '@/components/Page';
import { NewTokenButton } from '@/features/access/NewTokenButton';
import { TokenList } from '@/features/access/TokenList';
import { StorageList } from '@/features/storage/StorageList';

export function StoragePage() {
  return (
    <Page
      title="Storage"
      description="A version keeps alive the files that its table has since replaced. Deleting it frees those that it keeps alone, once its snapshot has expired."
    >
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
