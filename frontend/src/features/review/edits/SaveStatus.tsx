import { ActionIcon, Group, Text } from '@mantine/core';
import { Redo2, Undo2 } from 'lucide-react';
import { KEEPS_FOCUS } from '@/lib/keys';
import type { EditQueue } from './EditQueue';
import { useQueueState } from './useEditQueue';

interface Props {
  queue: EditQueue;
  onUndo: () => void;
  onRedo: () => void;
}

/** The last edit, whether it is saved, and undo and redo. */
export function SaveStatus({ queue, onUndo, onRedo }: Props) {
  const { saved, unsaved, refused, error, undo, redo } = useQueueState(queue);
  const last = unsaved.at(-1) ?? refused.at(-1)?.change ?? saved.at(-1);
  const isStuck = error !== undefined || (unsaved.length === 0 && refused.length > 0);
  const button = { variant: 'default', size: 30, ...KEEPS_FOCUS };
  return (
    <Group gap={6} wrap="nowrap" justify="end" miw={200} flex={1}>
      <Group gap={0} wrap="nowrap" miw={0} fz="xs" c="dimmed" role="status" aria-label="Last edit" mr={4}>
        <Text inherit truncate>
          {last?.label}
        </Text>
        <Text inherit flex="none" style={{ whiteSpace: 'pre' }}>
          {last && ` · ${isStuck ? 'not saved' : unsaved.length > 0 ? 'saving' : 'saved'}`}
        </Text>
      </Group>
      <ActionIcon {...button} aria-label="Undo" title="Undo (U)" disabled={undo.length === 0} onClick={onUndo}>
        <Undo2 size={16} />
      </ActionIcon>
      <ActionIcon {...button} aria-label="Redo" title="Redo (Shift U)" disabled={redo.length === 0} onClick={onRedo}>
        <Redo2 size={16} />
      </ActionIcon>
    </Group>
  );
}
