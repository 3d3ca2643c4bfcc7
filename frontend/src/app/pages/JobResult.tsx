import { Button, Group, Text } from '@mantine/core';
import { Link } from 'react-router';
import type { Schemas } from '@/api/client';
import { ExportedFiles } from '@/features/versions/ExportedFiles';
import { formatCount } from '@/lib/format';
import { asObject } from '@/lib/json';
import { links } from '@/lib/links';

/** Links to whatever a finished job made. */
export function JobResult({ result }: { result: unknown }) {
  const { table, rows, snapshot, version, files } = asObject(result);
  if (Array.isArray(files)) {
    return <ExportedFiles files={files as Schemas['ExportedFile'][]} />;
  }
  if (typeof version === 'string') {
    return (
      <Group>
        <Button component={Link} to={links.version(version)}>
          Open version
        </Button>
      </Group>
    );
  }
  if (typeof table !== 'string') {
    return null;
  }
  return (
    <>
      <Text size="sm">
        Added {formatCount(Number(rows), 'row')} to {table} in snapshot {Number(snapshot)}.
      </Text>
      <Group gap="xs">
        <Button component={Link} to={links.newDataset(table)}>
          Define a dataset
        </Button>
        <Button component={Link} to={links.table(table)} variant="default">
          Open table
        </Button>
      </Group>
    </>
  );
}
