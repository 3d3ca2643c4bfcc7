import { Code, Group, SimpleGrid } from '@mantine/core';
import { offers } from '@/api/kinds';
import { useVersion, versionLabel, type Version } from '@/api/versions';
import { Allowed } from '@/components/Allowed';
import { CodeBlock } from '@/components/CodeBlock';
import { CopyableId } from '@/components/CopyableId';
import { DataTable } from '@/components/DataTable';
import { DeleteButton } from '@/components/DeleteButton';
import { Facts } from '@/components/Facts';
import { Loaded } from '@/components/Loaded';
import { Page } from '@/components/Page';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { UrlTabs } from '@/components/UrlTabs';
import { alignedColumns } from '@/features/datasets/windows/align';
import { stepsOf } from '@/features/datasets/windows/spec';
import { JobCard } from '@/features/jobs/JobCard';
import { NewRunButton } from '@/features/runs/NewRunButton';
import { RunList } from '@/features/runs/RunList';
import { useSampleIndex } from '@/features/samples/api';
import { SampleViewer } from '@/features/samples/SampleViewer';
import { AlignmentReport } from '@/features/streams/AlignmentReport';
import { useTable } from '@/features/tables/api';
import { VersionTransforms } from '@/features/transforms/VersionTransforms';
import { deleteVersion } from '@/features/versions/api';
import { Changes } from '@/features/versions/Changes';
import { Commands } from '@/features/versions/Commands';
import { DownloadButton } from '@/features/versions/DownloadButton';
import { ExportButton } from '@/features/versions/ExportButton';
import { RestoreButton } from '@/features/versions/RestoreButton';
import { Statistics } from '@/features/versions/Statistics';
import { formatInteger, formatTime } from '@/lib/format';
import { asObject, printJson } from '@/lib/json';
import { links } from '@/lib/links';
import { usePathParameter } from '@/lib/url';
import { JobResult } from './JobResult';

export function VersionPage() {
  const query = useVersion(usePathParameter('id'));
  const version = query.data;
  const dataset = version?.dataset ? [{ label: version.dataset, to: links.dataset(version.dataset) }] : [];
  return (
    <Page
      title={version ? versionLabel(version) : 'Version'}
      parents={[{ label: 'Datasets', to: '/datasets' }, ...dataset]}
      description={version?.message}
      actions={version && <Actions version={version} />}
    >
      <Loaded query={query} what="the version">
        {(loaded) => <Details version={loaded} />}
      </Loaded>
    </Page>
  );
}

function Actions({ version }: { version: Version }) {
  const [sample] = useSampleIndex(version.num_samples);
  const table = useTable(version.sources[0]?.table).data;
  return (
    <>
      <Allowed to="curator">
        <DeleteButton
          what={versionLabel(version).toLowerCase()}
          consequence="Its snapshots may then expire, and its samples with them. The dataset's definition stays."
          remove={() => deleteVersion(version.id)}
          then={version.dataset ? `${links.dataset(version.dataset)}?tab=versions` : '/datasets'}
        />
        <RestoreButton version={version} />
      </Allowed>
      <DownloadButton version={version} first={sample} />
      <Allowed to="trainer">
        <ExportButton
          version={version}
          tableColumns={(version.alignment ? alignedColumns(asObject(version.spec)) : (table?.columns ?? [])).map(
            ({ name }) => name,
          )}
          renderJob={(id) => <JobCard id={id} renderResult={(job) => <JobResult job={job} />} />}
        />
        <NewRunButton version={version} />
      </Allowed>
    </>
  );
}

function Details({ version }: { version: Version }) {
  const sources = version.sources.map(({ table, snapshot }, index) => (
    <TextLink key={index} to={`${links.table(table)}?snapshot=${snapshot}`}>
      {table}, snapshot {snapshot}
    </TextLink>
  ));
  return (
    <>
      <Facts
        facts={{
          Samples: formatInteger(version.num_samples),
          Reads: <Group gap="xs">{sources}</Group>,
          Pinned: formatTime(version.created_at),
          By: version.author,
          Fingerprint: <CopyableId value={version.fingerprint} label="the fingerprint" />,
          Id: <CopyableId value={version.id} label="the version's id" />,
        }}
      />
      <UrlTabs
        tabs={{
          Samples: <SampleViewer source={version} />,
          Statistics: <Statistics version={version} />,
          ...((stepsOf(version.spec).length > 0 || (offers(version, 'parts') && offers(version, 'lookup'))) && {
            Transforms: <VersionTransforms version={version} />,
          }),
          ...(version.alignment && { Alignment: <AlignmentReport version={version} /> }),
          ...(version.dataset && { Changes: <Changes version={version} /> }),
          Commands: <Commands version={version} />,
          Runs: <RunList version={version.id} />,
          Manifest: <Manifest version={version} />,
        }}
      />
    </>
  );
}

function Manifest({ version }: { version: Version }) {
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Section title="Columns of a batch">
        <DataTable
          label="columns"
          rows={version.columns}
          columns={[
            { title: 'Column', cell: ({ name }) => name },
            { title: 'Type', cell: ({ type }) => <Code>{type}</Code> },
            { title: 'Shape', cell: ({ shape }) => shape.map((length) => (length < 0 ? 'any' : length)).join(' × ') },
          ]}
        />
      </Section>
      <Section title="Spec, with defaults filled in">
        {version.report != null && <CodeBlock title="Rows and edges left out" code={printJson(version.report)} />}
        <Code block bg="var(--mantine-color-body)" tabIndex={0}>
          {printJson(version.spec)}
        </Code>
      </Section>
    </SimpleGrid>
  );
}
