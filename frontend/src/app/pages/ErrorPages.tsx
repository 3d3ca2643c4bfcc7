import { useRouteError } from 'react-router';
import { Empty } from '@/components/Empty';
import { Failure } from '@/components/Failure';
import { Page } from '@/components/Page';

export function NotFoundPage() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={{ label: 'Go to the datasets', to: '/datasets' }}>
        Check the link, or choose a section on the left.
      </Empty>
    </Page>
  );
}

export function CrashPage() {
  const error = useRouteError();
  return (
    <Page title="Something went wrong">
      <Failure
        title="This page could not be shown"
        error={{ message: String(error) }}
        onRetry={() => window.location.reload()}
      />
    </Page>
  );
}
