import { ActionIcon, Badge, Box, Button, Group, NavLink, Paper, Stack, Text } from '@mantine/core';
import { ArrowUp, Bot, File, Folder } from 'lucide-react';
import { useState } from 'react';
import { Loaded } from '@/components/Loaded';
import { formatBytes } from '@/lib/format';
import { useFolder, type FolderEntry } from './api';

const ICONS = { file: File, folder: Folder, lerobot: Bot };

/** Walks the server's import roots. A click opens a plain folder, and picks a file or a LeRobot dataset. */
export function FolderPicker({ onPick }: { onPick: (path: string) => void }) {
  const [path, setPath] = useState('');
  const folder = useFolder(path);
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap">
        <ActionIcon
          variant="default"
          aria-label="Go up"
          disabled={path === ''}
          onClick={() => setPath(folder.data?.parent ?? '')}
        >
          <ArrowUp size={16} />
        </ActionIcon>
        <Text size="sm" ff={path ? 'monospace' : undefined} style={{ overflowWrap: 'anywhere' }}>
          {path || 'Import roots'}
        </Text>
      </Group>
      <Paper h={340} style={{ overflowY: 'auto' }}>
        <Loaded query={folder} what="the folder">
          {({ entries }) => (
            <>
              {entries.map((entry) => (
                <Entry key={entry.path} entry={entry} onClick={entry.kind === 'folder' ? setPath : onPick} />
              ))}
              {entries.length === 0 && (
                <Text c="dimmed" size="sm" p="md">
                  {path ? 'This folder is empty. Go up to choose another.' : 'No import root exists.'}
                </Text>
              )}
              {folder.hasNextPage && (
                <Button variant="subtle" size="xs" m="xs" onClick={() => void folder.fetchNextPage()}>
                  Show more
                </Button>
              )}
            </>
          )}
        </Loaded>
      </Paper>
      <Group justify="space-between" wrap="nowrap">
        <Box c="dimmed" fz="xs">
          To reach other folders, start the server with <code>--windrow.import-roots</code>.
        </Box>
        <Button disabled={path === ''} onClick={() => onPick(path)} flex="none">
          Use this folder
        </Button>
      </Group>
    </Stack>
  );
}

function Entry({ entry, onClick }: { entry: FolderEntry; onClick: (path: string) => void }) {
  const Icon = ICONS[entry.kind];
  return (
    <NavLink
      component="button"
      label={entry.name}
      leftSection={<Icon size={16} />}
      rightSection={
        entry.kind === 'lerobot' ? (
          <Badge>LeRobot</Badge>
        ) : (
          <Text size="xs" c="dimmed" span>
            {entry.bytes != null && formatBytes(entry.bytes)}
          </Text>
        )
      }
      onClick={() => onClick(entry.path)}
    />
  );
}
