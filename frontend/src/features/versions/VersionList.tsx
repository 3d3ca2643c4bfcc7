import { Group } from '@mantine/core';
import { useVersions, versionLabel } from '@/api/versions';
import { Allowed } from '@/components/Allowed';
import { CopyableId } from '@/components/CopyableId';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { TextLink } from '@/components/TextLink';
import { formatInteger, formatTime } from '@/lib/format';
import { links } from '@/lib/links';
import { RestoreButton } from './RestoreButton';

export function VersionList({ dataset }: { dataset: string }) {
  return (
    <PagedTable
      what="versions"
      keyOf={({ id }) => id}
      query={useVersions(dataset)}
      columns={[
        {
          title: 'Version',
          cell: (version) => <TextLink to={links.version(version.id)}>{versionLabel(version)}</TextLink>,
        },
        { title: 'Message', cell: ({ message }) => message },
        { title: 'Samples', numeric: true, cell: (version) => formatInteger(version.num_samples) },
        { title: 'Fingerprint', cell: ({ fingerprint }) => <CopyableId value={fingerprint} label="the fingerprint" /> },
        { title: 'Pinned', cell: (version) => formatTime(version.created_at) },
        { title: 'By', cell: ({ author }) => author },
        {
          title: 'Actions',
          cell: (version) => (
            <Group gap="sm" wrap="nowrap">
              <TextLink to={`${links.version(version.id)}?tab=changes`}>Changes</TextLink>
              <Allowed to="curator">
                <RestoreButton small version={version} />
              </Allowed>
            </Group>
          ),
        },
      ]}
      empty={<Empty title="No versions yet">Pin this dataset to fix its samples for training.</Empty>}
    />
  );
}
