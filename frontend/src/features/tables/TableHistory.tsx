import { useQueryClient } from '@tanstack/react-query';
import { Allowed } from '@/components/Allowed';
import { ConfirmButton } from '@/components/ConfirmButton';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { formatInteger, formatTime } from '@/lib/format';
import { restoreTable, useSnapshots, type Commit, type Table } from './api';
import { SnapshotLink } from './TableDetails';

const ACTIONS = { create: 'Created from', append: 'Appended', overwrite: 'Overwritten with' };

function describe({ made_by: made, kind, user }: Commit) {
  if (!made) {
    return `${kind.charAt(0)}${kind.slice(1).toLowerCase()} by the Paimon writer ${user}`;
  }
  return made.action === 'restore'
    ? `Restored snapshot ${String(made.restored)}`
    : `${ACTIONS[made.action]} ${made.source ?? 'an import'}`;
}

function episodesOf({ made_by: made }: Commit) {
  const ranges = made?.episodes.map(({ first, last }) => (first === last ? first : `${first} to ${last}`)) ?? [];
  return made && ranges.length > 0 && `${formatInteger(made.episode_count)}: ${ranges.join(', ')}`;
}

/** An import ends by indexing its rows in a snapshot of its own, which means nothing to a reader. */
function changesRows({ user }: Commit) {
  return !user.startsWith('windrow-index-');
}

/** A table's snapshots with what made each, and the way back to an earlier one. */
export function TableHistory({ table }: { table: Table }) {
  const query = useSnapshots(table.name);
  const queries = useQueryClient();
  const all = query.data ?? [];
  const shown = all.filter(changesRows);

  const restore = (snapshot: number) =>
    restoreTable(table.name, snapshot, all[0]?.id ?? 0).finally(() =>
      queries.invalidateQueries({ queryKey: ['tables'] }),
    );

  function actions(commit: Commit) {
    if (commit !== shown[0]) {
      return (
        <ConfirmButton
          small
          verb="Restore"
          what={`snapshot ${commit.id}`}
          consequence="The table gets this snapshot's rows again, and loses those written since. Pinned versions keep theirs, and the history keeps every snapshot."
          act={() => restore(commit.id)}
        />
      );
    }
    const what = commit.made_by?.action === 'restore' ? 'this restore' : 'this import';
    return (
      commit.made_by &&
      all.some(({ id }) => id === commit.id - 1) && (
        <ConfirmButton
          small
          verb="Undo"
          label={`Undo ${what}`}
          what={what}
          consequence="The table gets the rows that it had before. Pinned versions keep theirs, and you can redo it from the history."
          act={() => restore(commit.id - 1)}
        />
      )
    );
  }

  return (
    <PagedTable
      what="snapshots"
      keyOf={({ id }) => String(id)}
      query={{ ...query, data: query.data && shown }}
      columns={[
        { title: 'Snapshot', cell: ({ id }) => <SnapshotLink id={id} /> },
        { title: 'Change', cell: (commit) => <span title={describe(commit)}>{describe(commit)}</span> },
        { title: 'Rows', numeric: true, cell: ({ made_by: made }) => made && formatInteger(made.rows) },
        { title: 'Episodes', cell: episodesOf },
        { title: 'By', cell: ({ made_by: made }) => made?.author },
        { title: 'When', cell: ({ time }) => formatTime(time) },
        { title: 'Actions', cell: (commit) => <Allowed to="curator">{actions(commit)}</Allowed> },
      ]}
      empty={<Empty title="No snapshots">Each import or write makes one. Import data into this table.</Empty>}
    />
  );
}
