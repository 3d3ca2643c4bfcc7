import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { served } from '@/api/root';
import { formatBytes, formatCount } from '@/lib/format';

const MOST_LISTED = 8;

export function ExportedFiles({ files }: { files: Schemas['ExportedFile'][] }) {
  const archive = files[0]?.url.replace(/\/files\?.*/, '/archive');
  return (
    <Stack gap={4}>
      {files.slice(0, MOST_LISTED).map(({ name, url, bytes }) => (
        <Group key={name} justify="space-between" wrap="nowrap">
          <Anchor size="sm" href={served(url)} download truncate>
            {name}
          </Anchor>
          <Text size="sm" c="dimmed" flex="none">
            {formatBytes(bytes)}
          </Text>
        </Group>
      ))}
      <Group justify="space-between" mt={4}>
        <Text size="xs" c="dimmed">
          {formatCount(files.length, 'file')}, {formatBytes(files.reduce((sum, { bytes }) => sum + bytes, 0))}. The
          server deletes an export after some days, so download it now.
        </Text>
        {archive && files.length > 1 && (
          <Button component="a" href={served(archive)} download>
            Download all as zip
          </Button>
        )}
      </Group>
    </Stack>
  );
}
