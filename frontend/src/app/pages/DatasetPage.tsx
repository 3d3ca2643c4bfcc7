import { Badge, Button, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import { useAction } from '@/api/action';
import { offers, useKinds } from '@/api/kinds';
import { useMay } from '@/api/session';
import { useVersion, useVersions, versionLabel } from '@/api/versions';
import { Allowed } from '@/components/Allowed';
import { DeleteButton } from '@/components/DeleteButton';
import { Failure } from '@/components/Failure';
import { LeaveGuard } from '@/components/LeaveGuard';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { UrlTabs } from '@/components/UrlTabs';
import { deleteDataset, useDataset, useLiveDataset, useSampleCount, type Dataset } from '@/features/datasets/api';
import { DesignConflicts } from '@/features/datasets/DesignConflicts';
import { History } from '@/features/datasets/History';
import { useDatasetEdits } from '@/features/datasets/useDatasetEdits';
import { JobCard } from '@/features/jobs/JobCard';
import { Curating } from '@/features/review/Curating';
import { useEditQueue } from '@/features/review/edits/useEditQueue';
import { Gallery } from '@/features/review/Gallery';
import { Player } from '@/features/review/Player';
import { PinButton } from '@/features/versions/PinButton';
import { VersionList } from '@/features/versions/VersionList';
import { formatCount } from '@/lib/format';
import { links } from '@/lib/links';
import { usePathParameter, useQueryParameter } from '@/lib/url';
import { Designer } from './Designer';
import { JobResult } from './JobResult';

const DATASETS = { label: 'Datasets', to: '/datasets' };

export function DatasetPage({ view: View }: { view: typeof Workbench }) {
  const name = usePathParameter('name');
  const query = useDataset(name);
  useLiveDataset(name);
  // The tabs depend on the kind's capabilities, and must not change once they are shown.
  const kinds = useKinds();
  if (query.data && kinds.data) {
    return <View key={query.data.id} dataset={query.data} />;
  }
  return (
    <Page title={name} parents={[DATASETS]}>
      <Loaded query={query} what="the dataset">
        {() => (
          <Loaded query={kinds} what="the kinds of dataset">
            {() => null}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

export function Review({ dataset }: { dataset: Dataset }) {
  return (
    <Page
      title="Review"
      parents={[DATASETS, { label: dataset.name, to: links.dataset(dataset.name) }]}
      status={
        <>
          <VersionBadge dataset={dataset} />
          <SampleCount dataset={dataset} />
        </>
      }
      actions={
        <Allowed to="curator">
          <Pin dataset={dataset} />
        </Allowed>
      }
    >
      <Curating dataset={dataset}>{(curation) => <Player curation={curation} />}</Curating>
    </Page>
  );
}

export function Workbench({ dataset }: { dataset: Dataset }) {
  const { name, kind } = dataset;
  const isCurated = offers(
    useKinds().data?.find((each) => each.name === kind),
    'curation',
  );
  const edits = useDatasetEdits(dataset);
  const cannotSave = edits.draft.syntaxError !== undefined || edits.conflicts.length > 0;
  const saving = useAction({ mutationFn: edits.save });
  const mayEdit = useMay()('curator');
  const status = (
    <>
      <VersionBadge dataset={dataset} />
      {isCurated && !edits.isUnsaved && <SampleCount dataset={dataset} />}
      {edits.isUnsaved && <Badge color="gray">Unsaved changes</Badge>}
    </>
  );
  const actions = (
    <Allowed to="curator">
      {edits.isUnsaved ? (
        <>
          <Button variant="default" onClick={edits.discard}>
            Discard
          </Button>

          <Button variant="default" disabled={cannotSave} loading={saving.isPending} onClick={() => saving.mutate()}>
            Save
          </Button>
        </>
      ) : (
        <DeleteButton
          what={name}
          consequence="Its versions are deleted too. The table stays as it is."
          remove={() => deleteDataset(name)}
          then="/datasets"
        />
      )}
      <Pin dataset={dataset} disabled={cannotSave} saveDesign={edits.save} />
    </Allowed>
  );
  const designer = (
    <Designer isReadOnly={!mayEdit} kind={kind} draft={edits.draft} onChange={(draft) => edits.change({ draft })}>
      <TextInput
        size="xs"
        label="Description"
        value={edits.description}
        onChange={(event) => edits.change({ description: event.target.value })}
      />
    </Designer>
  );
  const gallery = <Curating dataset={dataset}>{(curation) => <Gallery curation={curation} />}</Curating>;
  return (
    <Page title={name} parents={[DATASETS]} status={status} actions={actions}>
      <DesignConflicts edits={edits} />
      <Failure title="Could not save" error={edits.error} />
      <UrlTabs
        tabs={{
          ...(isCurated && { Episodes: gallery }),
          Design: designer,
          Versions: <VersionList dataset={name} />,
          History: <History dataset={dataset} />,
        }}
      />
      <LeaveGuard unsaved={edits.isUnsaved} />
    </Page>
  );
}

/** How many samples a pin would give with the edits so far, or those of the version in the URL. */
function SampleCount({ dataset }: { dataset: Dataset }) {
  const [id] = useQueryParameter('version');
  const version = useVersion(id || undefined).data;
  const counted = useSampleCount(dataset.name).data;
  const count = (id ? version : counted)?.num_samples;
  return count !== undefined && <Badge color="gray">{formatCount(count, 'sample')}</Badge>;
}

/** The version in the URL, or else the latest. */
function VersionBadge({ dataset }: { dataset: Dataset }) {
  const [id] = useQueryParameter('version');
  const chosen = useVersion(id || undefined).data;
  const versions = useVersions(dataset.name).data;
  const version = chosen ?? versions?.[0];
  if (!version) {
    return versions && <Badge color="gray">Not pinned</Badge>;
  }
  return (
    <Badge component={Link} to={links.version(version.id)} style={{ cursor: 'pointer' }}>
      {chosen ? 'Rows of' : 'Latest pin:'} {versionLabel(version).toLowerCase()}
    </Badge>
  );
}

function Pin({
  dataset,
  disabled = false,
  saveDesign,
}: {
  dataset: Dataset;
  disabled?: boolean;
  saveDesign?: () => Promise<void>;
}) {
  const queue = useEditQueue(dataset);
  return (
    <PinButton
      dataset={dataset.name}
      disabled={disabled}
      save={() => queue.save().then(saveDesign)}
      renderJob={(id) => <JobCard id={id} renderResult={(job) => <JobResult job={job} />} />}
    />
  );
}
