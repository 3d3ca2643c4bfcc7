import { AllowedIfOwn } from '@/components/Allowed';
import { ConfirmButton } from '@/components/ConfirmButton';
import { CopyableId } from '@/components/CopyableId';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatBytes, formatInteger, formatTime } from '@/lib/format';
import { deleteCheckpoint, useCheckpoints, type Run } from './api';

export function Checkpoints({ run }: { run: Run }) {
  const query = useCheckpoints(run.id);
  return (
    <Section title="Checkpoints">
      <PagedTable
        what="checkpoints"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          { title: 'Checkpoint', cell: ({ id }) => <CopyableId value={id} label="the checkpoint's id" /> },
          { title: 'Name', cell: (checkpoint) => checkpoint.name },
          {
            title: 'Next step',
            numeric: true,
            cell: ({ step }) =>
              step === run.total_steps ? (
                formatInteger(step)
              ) : (
                <TextLink to={`?step=${step}`}>{formatInteger(step)}</TextLink>
              ),
          },
          { title: 'Epoch', numeric: true, cell: (checkpoint) => formatInteger(checkpoint.epoch) },
          { title: "Trainer's state", numeric: true, cell: (checkpoint) => formatBytes(checkpoint.state_bytes) },
          { title: 'Saved', cell: (checkpoint) => formatTime(checkpoint.created_at) },
          {
            title: 'Actions',
            cell: ({ id, step }) => (
              <AllowedIfOwn author={run.author}>
                <ConfirmButton
                  small
                  verb="Delete"
                  what={`the checkpoint at step ${step}`}
                  consequence="The trainer's state in it is lost. If it is the latest, the run resumes from the one before."
                  act={() => deleteCheckpoint(run.id, id).then(() => query.refetch())}
                />
              </AllowedIfOwn>
            ),
          },
        ]}
        empty={<Empty title="No checkpoints yet">They appear here as the trainer saves them.</Empty>}
      />
    </Section>
  );
}
