import { ActionIcon, Alert, Button, Group, Text } from '@mantine/core';
import { CircleAlert, Redo2, Undo2 } from 'lucide-react';
import { formatCount } from '@/lib/format';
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
  const { saved, unsaved, error, undo, redo } = useQueueState(queue);
  const last = unsaved.at(-1) ?? saved.at(-1);
  const button = { variant: 'default', size: 30, ...KEEPS_FOCUS };
  return (
    <Group gap={6} wrap="nowrap" miw={0}>
      <Text size="xs" c="dimmed" role="status" aria-label="Last edit" truncate mr={4}>
        {last && `${last.label} · ${error ? 'not saved' : unsaved.length > 0 ? 'saving' : 'saved'}`}
      </Text>
      <ActionIcon {...button} aria-label="Undo" title="Undo (U)" disabled={undo.length === 0} onClick={onUndo}>
        <Undo2 size={16} />
      </ActionIcon>
      <ActionIcon {...button} aria-label="Redo" title="Redo (Shift U)" disabled={redo.length === 0} onClick={onRedo}>
        <Redo2 size={16} />
      </ActionIcon>
    </Group>
  );
}

export function SaveFailure({ queue }: { queue: EditQueue }) {
  const { unsaved, error } = useQueueState(queue);
  if (!error) {
    return null;
  }
  return (
    <Alert color="red" title={`${formatCount(unsaved.length, 'edit')} not saved`} icon={<CircleAlert size={18} />}>
      <div>
        {unsaved[0]?.label}: {error.message} This browser keeps unsaved edits, even after a reload.
      </div>
      <Group gap="xs" mt="xs">
        <Button variant="default" size="xs" onClick={() => queue.saveSoon()}>
          Try again
        </Button>
        <Button variant="default" size="xs" onClick={() => queue.discardFirst()}>
          Discard this edit
        </Button>
      </Group>
    </Alert>
  );
}
