import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { Failure } from './Failure';

interface Props {
  /** To follow "Delete", such as "version 3". */
  what: string;
  consequence: string;
  remove: () => Promise<unknown>;
  /** Where to go afterwards. */
  then: string;
}

export function DeleteButton({ what, consequence, remove, then }: Props) {
  const [asking, setAsking] = useState(false);
  const navigate = useNavigate();
  const queries = useQueryClient();
  const removal = useMutation({
    mutationFn: remove,
    onSuccess: async () => {
      await queries.invalidateQueries({ refetchType: 'none' });
      await navigate(then, { state: { discardEdits: true } });
    },
  });
  function close() {
    setAsking(false);
    removal.reset();
  }
  return (
    <>
      <Button variant="default" onClick={() => setAsking(true)}>
        Delete
      </Button>
      <Modal opened={asking} onClose={close} title={`Delete ${what}?`}>
        <Stack>
          <Text size="sm">{consequence}</Text>
          <Failure title={`Could not delete ${what}`} error={removal.error} />
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={close} data-autofocus>
              Keep
            </Button>
            <Button color="red.9" loading={removal.isPending} onClick={() => removal.mutate()}>
              Delete
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
