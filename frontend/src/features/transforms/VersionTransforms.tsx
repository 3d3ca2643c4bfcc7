import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { transformsQuery, type Version } from '@/api/versions';
import { Loaded } from '@/components/Loaded';
import { saveFile } from '@/lib/download';
import { asObject, valueAt } from '@/lib/json';
import { useQueryParameter } from '@/lib/url';
import { TransformReport } from './TransformReport';

/** A pinned version's transforms. In a mixture, each part has its own. */
export function VersionTransforms({ version }: { version: Version }) {
  const query = useQuery(transformsQuery(version.id));
  const [chosen, choose] = useQueryParameter('part');
  const parts = [valueAt(version.spec, ['parts']) ?? []]
    .flat()
    .map(asObject)
    .map((part) => ({ name: String(part.name), id: String(part.version) }));
  const part = parts.find(({ name }) => name === chosen) ?? parts[0];
  return (
    <Loaded query={query} what="the transforms">
      {(document) => (
        <Stack>
          <Group align="end">
            {part && (
              <NativeSelect
                label="Part"
                data={parts.map(({ name }) => name)}
                value={part.name}
                onChange={(event) => choose(event.target.value)}
              />
            )}
            <Button
              variant="default"
              leftSection={<Download size={16} />}
              onClick={() => saveFile(new Blob([JSON.stringify(document)]), 'windrow_transforms.json')}
            >
              Download for the robot
            </Button>
            <Text size="xs" c="dimmed" pb={8}>
              Read it with <code>windrow.Transforms.load</code>, which needs no server.
            </Text>
          </Group>
          <TransformReport key={part?.id} version={part?.id ?? version.id} />
        </Stack>
      )}
    </Loaded>
  );
}
