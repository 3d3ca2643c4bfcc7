import { Badge, Button, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import { DeleteButton } from '@/components/DeleteButton';
import { Failure } from '@/components/Failure';
import { LeaveGuard } from '@/components/LeaveGuard';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { UrlTabs } from '@/components/UrlTabs';
import { deleteDataset, useDataset, type Dataset } from '@/features/datasets/api';
import { useDatasetEdits } from '@/features/datasets/useDatasetEdits';
import { JobCard } from '@/features/jobs/JobCard';
import { useVersions, versionLabel } from '@/features/versions/api';
import { PinButton } from '@/features/versions/PinButton';
import { VersionList } from '@/features/versions/VersionList';
import { links } from '@/lib/links';
import { usePathParameter } from '@/lib/url';
import { Designer } from './Designer';
import { JobResult } from './JobResult';

const PARENTS = [{ label: 'Datasets', to: '/datasets' }];

export function DatasetPage() {
  const name = usePathParameter('name');
  const query = useDataset(name);
  if (query.data) {
    return <Workbench key={name} dataset={query.data} reload={query.refetch} />;
  }
  return (
    <Page title={name} parents={PARENTS}>
      <Loaded query={query} what="the dataset">
        {() => null}
      </Loaded>
    </Page>
  );
}

function Workbench({ dataset, reload }: { dataset: Dataset; reload: () => unknown }) {
  const { name, kind } = dataset;
  const edits = useDatasetEdits(dataset);
  const versions = useVersions(name).data;
  const latest = versions?.[0];
  const isUnreadable = edits.draft.syntaxError !== undefined;

  function discard() {
    edits.discard();
    reload();
  }

  const status = (
    <>
      {latest && (
        <Badge component={Link} to={links.version(latest.id)} style={{ cursor: 'pointer' }}>
          Latest pin: {versionLabel(latest).toLowerCase()}
        </Badge>
      )}
      {versions?.length === 0 && <Badge color="gray">Not pinned</Badge>}
      {edits.isUnsaved && <Badge color="gray">Unsaved changes</Badge>}
    </>
  );
  const actions = (
    <>
      {edits.isUnsaved ? (
        <Button variant="default" onClick={discard}>
          Discard
        </Button>
      ) : (
        <DeleteButton
          what={name}
          consequence="Its versions are deleted too. The table stays as it is."
          remove={() => deleteDataset(name)}
          then="/datasets"
        />
      )}
      {/* A failed save is shown through edits.error. */}
      <Button
        variant="default"
        disabled={!edits.isUnsaved || isUnreadable}
        loading={edits.isSaving}
        onClick={() => void edits.save().catch(() => undefined)}
      >
        Save
      </Button>
      <PinButton
        dataset={name}
        disabled={isUnreadable}
        save={edits.save}
        renderJob={(id) => <JobCard id={id} renderResult={(result) => <JobResult result={result} />} />}
      />
    </>
  );
  const designer = (
    <Designer kind={kind} draft={edits.draft} onChange={(draft) => edits.change({ draft })}>
      <TextInput
        size="xs"
        label="Description"
        value={edits.description}
        onChange={(event) => edits.change({ description: event.target.value })}
      />
    </Designer>
  );
  return (
    <Page title={name} parents={PARENTS} status={status} actions={actions}>
      <Failure title="Could not save" error={edits.error} />
      <UrlTabs tabs={{ Design: designer, Versions: <VersionList dataset={name} /> }} />
      <LeaveGuard unsaved={edits.isUnsaved} />
    </Page>
  );
}
