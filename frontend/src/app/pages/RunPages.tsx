import { serverUrl } from '@/api/root';
import { AllowedIfOwn } from '@/components/Allowed';
import { CodeBlock } from '@/components/CodeBlock';
import { CopyableId } from '@/components/CopyableId';
import { DeleteButton } from '@/components/DeleteButton';
import { Facts } from '@/components/Facts';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { deleteRun, runLabel, useRun, type Run } from '@/features/runs/api';
import { Bookmarks } from '@/features/runs/Bookmarks';
import { Checkpoints } from '@/features/runs/Checkpoints';
import { formatBatchSize, formatEndless, formatSteps, RunLink, RunList } from '@/features/runs/RunList';
import { RunProgress } from '@/features/runs/RunProgress';
import { StepSamples } from '@/features/runs/StepSamples';
import { VersionLink } from '@/features/versions/VersionLink';
import { formatInteger } from '@/lib/format';
import { usePathParameter } from '@/lib/url';

export function RunsPage() {
  return (
    <Page title="Runs">
      <RunList renderVersion={(id) => <VersionLink id={id} />} />
    </Page>
  );
}

export function RunPage() {
  const id = usePathParameter('id');
  const query = useRun(id);
  const actions = query.data && (
    <AllowedIfOwn author={query.data.author}>
      <DeleteButton
        what="this run"
        consequence="Its checkpoints, with the trainer's state in them, are deleted too."
        remove={() => deleteRun(id)}
        then="/runs"
      />
    </AllowedIfOwn>
  );
  return (
    <Page
      title={query.data ? runLabel(query.data) : 'Run'}
      parents={[{ label: 'Runs', to: '/runs' }]}
      actions={actions}
    >
      <Loaded query={query} what="the run">
        {(run) => <RunDetails run={run} />}
      </Loaded>
    </Page>
  );
}

function RunDetails({ run }: { run: Run }) {
  const code = `import windrow\n\nfor batch in windrow.Client("${serverUrl()}").resume("${run.id}"):\n    ...`;
  return (
    <>
      <Facts
        facts={{
          Version: <VersionLink id={run.version} />,
          'Resumed from': run.from_run && <RunLink id={run.from_run} />,
          Progress: <RunProgress run={run} isLive />,
          'Batch size': formatBatchSize(run),
          Epochs: formatEndless(run.epochs),
          Steps: formatSteps(run),
          Shuffle: run.shuffle,
          Seed: run.seed,
          'Started by': run.author,
          'Short last batch': run.max_tokens != null ? undefined : run.drop_last ? 'left out' : 'kept',
          'Samples in no batch': run.dropped == null ? undefined : formatInteger(run.dropped),
          Id: <CopyableId value={run.id} label="the run's id" />,
        }}
      />
      <Checkpoints run={run} />
      <StepSamples run={run} />
      <Bookmarks run={run} />
      <CodeBlock title="Train on this run" code={code} />
    </>
  );
}
