import { useQueryClient } from '@tanstack/react-query';
import { Allowed } from '@/components/Allowed';
import { ConfirmButton } from '@/components/ConfirmButton';
import { PagedTable } from '@/components/DataTable';
import { formatTime } from '@/lib/format';
import { restoreRevision, useRevisions, type Dataset, type Revision } from './api';
import { describeChange } from './changes';

/** Every saved definition of a dataset. */
export function History({ dataset }: { dataset: Dataset }) {
  const query = useRevisions(dataset);
  const queries = useQueryClient();

  function summary({ revision, spec, description }: Revision) {
    const before = query.data?.find((other) => other.revision === revision - 1);
    if (!before) {
      return revision === 1 ? 'Created' : 'Show more revisions to see';
    }
    const described = (before.description ?? '') === (description ?? '') ? [] : ['Changed the description'];
    return [...describeChange(before.spec, spec), ...described].join('. ') || 'Saved with no change';
  }

  const restore = ({ revision }: Revision) =>
    revision < dataset.revision && (
      <Allowed to="curator">
        <ConfirmButton
          small
          verb="Restore"
          what={`revision ${revision}`}
          consequence="Its definition, with its edits, is saved as the newest. The later ones stay in the history."
          act={() =>
            restoreRevision(dataset, revision).finally(() =>
              queries.invalidateQueries({ queryKey: ['datasets', dataset.name] }),
            )
          }
        />
      </Allowed>
    );
  return (
    <PagedTable
      what="revisions"
      keyOf={({ revision }) => String(revision)}
      query={query}
      columns={[
        { title: 'Revision', numeric: true, cell: ({ revision }) => revision },
        { title: 'Change', cell: summary },
        { title: 'Author', cell: ({ author }) => author },
        { title: 'Saved', cell: (revision) => formatTime(revision.created_at) },
        { title: 'Actions', cell: restore },
      ]}
      empty={null}
    />
  );
}
