import { Button, Group, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Link } from 'react-router';
import type { Job } from '@/api/jobs';
import { useVersion, versionLabel } from '@/api/versions';
import { TextLink } from '@/components/TextLink';
import { useCommit } from '@/features/tables/api';
import { ExportedFiles } from '@/features/versions/ExportedFiles';
import { formatBytes, formatCount } from '@/lib/format';
import { links } from '@/lib/links';

/** Says what a finished job did, and links to whatever it made. */
export function JobResult({ job }: { job: Job }) {
  const { table, rows, snapshot, version, files, bytes } = job.result ?? {};
  if (files) {
    return <ExportedFiles files={files} />;
  }
  if (version) {
    return <PinResult job={job} id={version} />;
  }
  if (bytes !== undefined) {
    return <Text size="sm">Unused files: {formatBytes(bytes)}.</Text>;
  }
  if (rows === undefined || snapshot === undefined) {
    return null;
  }
  return table ? (
    <ImportResult table={table} rows={rows} snapshot={snapshot} />
  ) : (
    <Text size="sm">
      The table has {formatCount(rows, 'row')} again, in snapshot {snapshot}.
    </Text>
  );
}

function PinResult({ job, id }: { job: Job; id: string }) {
  const version = useVersion(id).data;
  const label = version && versionLabel(version).toLowerCase();
  return (
    <>
      <Text size="sm" mih={20}>
        {version &&
          (Date.parse(version.created_at) < Date.parse(job.created_at)
            ? `Nothing has changed since ${label ?? ''}, so no new version was made.`
            : `Made ${label ?? ''}, with ${formatCount(version.num_samples, 'sample')}.`)}
      </Text>
      <Group>
        <Button component={Link} to={links.version(id)}>
          Open version
        </Button>
      </Group>
    </>
  );
}

const OUTCOMES = { create: 'Added', append: 'Added', overwrite: 'Replaced all rows with', restore: 'Restored' };

function ImportResult({ table, rows, snapshot }: { table: string; rows: number; snapshot: number }) {
  const commit = useCommit(table, snapshot);
  const queries = useQueryClient();
  useEffect(() => void queries.invalidateQueries({ queryKey: ['table-names'] }), [queries]);
  const action = commit.data?.made_by?.action;
  return (
    <>
      <Text size="sm" mih={20}>
        {!commit.isPending &&
          `${action ? OUTCOMES[action] : 'Wrote'} ${formatCount(rows, 'row')} ${action === 'create' || action === 'append' ? 'to' : 'in'} ${table} in snapshot ${snapshot}.`}
      </Text>
      <Group gap="xs">
        <Button component={Link} to={links.newDataset(table)}>
          Define a dataset
        </Button>
        <Button component={Link} to={links.table(table)} variant="default">
          Open table
        </Button>
        {action && action !== 'create' && (
          <TextLink to={`${links.table(table)}?tab=history`}>Undo it in the history</TextLink>
        )}
      </Group>
    </>
  );
}
