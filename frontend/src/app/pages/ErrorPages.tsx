import type { ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { useMay, type Role } from '@/api/session';
import { Empty } from '@/components/Empty';
import { Failure } from '@/components/Failure';
import { Page } from '@/components/Page';

export function NotFoundPage() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address" action={{ label: 'Go to the datasets', to: '/datasets' }}>
        Check the link, or choose a section from the menu.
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

/** Shows a page only to a role that can use it. */
export function OnlyFor({ role, children }: { role: Role; children: ReactNode }) {
  return useMay()(role) ? (
    children
  ) : (
    <Page title="Not allowed">
      <Empty title={`This page is for the role ${role}`} action={{ label: 'Go to the datasets', to: '/datasets' }}>
        Ask an admin for that role, or sign in with a token that has it.
      </Empty>
    </Page>
  );
}
