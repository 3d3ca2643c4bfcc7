import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Failure } from './Failure';

interface Props {
  verb: 'Delete' | 'Restore' | 'Revoke';
  /** The thing's name, shown after the verb, such as "version 3". */
  what: string;
  consequence: string;
  act: () => Promise<unknown>;
  /** Makes the button small enough for a table row. */
  small?: boolean;
}

export function ConfirmButton({ verb, what, consequence, act, small }: Props) {
  const [asking, setAsking] = useState(false);
  const action = useMutation({ mutationFn: act, onSuccess: () => setAsking(false) });
  function close() {
    setAsking(false);
    action.reset();
  }
  return (
    <>
      <Button
        variant="default"
        size={small ? 'compact-xs' : undefined}
        aria-label={small ? `${verb} ${what}` : undefined}
        onClick={() => setAsking(true)}
      >
        {verb}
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
              color={verb === 'Restore' ? undefined : 'red.9'}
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
