import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useAction } from '@/api/action';
import { Failure } from './Failure';

interface Props {
  verb: 'Clear' | 'Delete' | 'Restore' | 'Revoke' | 'Undo';
  /** The thing's name, shown after the verb, such as "version 3". */
  what: string;
  consequence: string;
  act: () => Promise<unknown>;
  /** Makes the button small enough for a table row. */
  small?: boolean;
  /** The button's text, if the verb alone would not say enough. */
  label?: string;
}

export function ConfirmButton({ verb, what, consequence, act, small, label }: Props) {
  const [asking, setAsking] = useState(false);
  const action = useAction({ mutationFn: act, onSuccess: () => setAsking(false) });
  function close() {
    setAsking(false);
    action.reset();
  }
  return (
    <>
      <Button
        variant="default"
        size={small ? 'compact-xs' : undefined}
        aria-label={small && !label ? `${verb} ${what}` : undefined}
        onClick={() => setAsking(true)}
      >
        {label ?? verb}
      </Button>
      <Modal opened={asking} onClose={close} title={`${verb} ${what}?`}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          <Failure title={`Could not ${verb.toLowerCase()} ${what}`} error={action.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={close} data-autofocus>
              Cancel
            </Button>
            <Button
              color={verb === 'Restore' || verb === 'Undo' ? undefined : 'red.9'}
              loading={action.isPending}
              onClick={() => action.mutate()}
            >
              {verb}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
