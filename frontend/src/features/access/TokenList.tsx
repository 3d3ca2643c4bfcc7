import { Badge } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';
import { ConfirmButton } from '@/components/ConfirmButton';
import { PagedTable, type TableColumn } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { formatTime } from '@/lib/format';

export function TokenList() {
  const query = useInfiniteQuery(
    listOptions(['tokens'], (cursor, signal) =>
      body(api.GET('/api/v1/tokens', { params: { query: { cursor } }, signal })),
    ),
  );
  async function revoke(id: string) {
    await body(api.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } }));
    await query.refetch();
  }
  const columns: TableColumn<Schemas['ApiToken']>[] = [
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Role', cell: ({ role }) => role },
    { title: 'Made', cell: ({ created_at }) => formatTime(created_at) },
    { title: 'By', cell: ({ created_by }) => created_by },
    { title: 'Last used', cell: ({ used_at }) => (used_at ? formatTime(used_at) : 'Never') },
    { title: 'Expires', cell: ({ expires_at }) => (expires_at ? formatTime(expires_at) : 'Never') },
    {
      title: 'Actions',
      cell: ({ id, name, revoked_at }) =>
        revoked_at ? (
          <Badge color="gray">Revoked</Badge>
        ) : (
          <ConfirmButton
            small
            verb="Revoke"
            what={name}
            consequence="Trainers and browsers that use this token are refused from now on. It cannot be undone."
            act={() => revoke(id)}
          />
        ),
    },
  ];
  const empty = <Empty title="No tokens yet">A token lets a trainer, a script or a person in, with one role.</Empty>;
  return <PagedTable what="tokens" keyOf={({ id }) => id} query={query} columns={columns} empty={empty} />;
}
