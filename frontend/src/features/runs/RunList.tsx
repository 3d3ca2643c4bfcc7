import type { ReactNode } from 'react';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { formatCount, formatInteger, formatTime } from '@/lib/format';
import { links } from '@/lib/links';
import { runLabel, useRun, useRuns, type Run } from './api';
import { RunProgress } from './RunProgress';

export function formatEndless(count: number | null | undefined) {
  return count == null ? 'Endless' : formatInteger(count);
}

export function formatBatchSize({ batch_size, max_tokens }: Run) {
  return max_tokens == null ? formatInteger(batch_size ?? 0) : formatCount(max_tokens, 'token');
}

export function formatSteps({ epochs, total_steps }: Run) {
  return epochs != null && total_steps == null ? 'Not counted' : formatEndless(total_steps);
}

interface Props {
  /** The version whose runs to list. If absent, all runs are listed. */
  version?: string;
  renderVersion?: (id: string) => ReactNode;
}

export function RunList({ version, renderVersion }: Props) {
  return (
    <PagedTable
      what="runs"
      query={useRuns(version)}
      columns={[
        { title: 'Run', cell: (run) => <TextLink to={links.run(run.id)}>{runLabel(run)}</TextLink> },
        ...(renderVersion ? [{ title: 'Version', cell: (run: Run) => renderVersion(run.version) }] : []),
        { title: 'Progress', cell: (run) => <RunProgress run={run} /> },
        { title: 'Batch size', numeric: true, cell: formatBatchSize },
        { title: 'Epochs', numeric: true, cell: (run) => formatEndless(run.epochs) },
        { title: 'Steps', numeric: true, cell: formatSteps },
        { title: 'Seed', numeric: true, cell: (run) => run.seed },
        { title: 'Shuffle', cell: (run) => run.shuffle },
        { title: 'Created', cell: (run) => formatTime(run.created_at) },
      ]}
      empty={
        <Empty title="No runs yet" action={version ? undefined : { label: 'Go to the datasets', to: '/datasets' }}>
          A run fixes the order in which a trainer reads a version. Choose New run on {version ? 'this' : 'a pinned'}{' '}
          version.
        </Empty>
      }
    />
  );
}

export function RunLink({ id }: { id: string }) {
  const { data: run, error } = useRun(id);
  return run ? <TextLink to={links.run(id)}>{runLabel(run)}</TextLink> : error && 'A run that was deleted';
}
