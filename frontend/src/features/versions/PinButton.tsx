import { Button, Group, Modal, Text, TextInput } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { Pin } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { usePin } from './api';

interface Props {
  dataset: string;
  disabled: boolean;
  /** Saves the edits, if there are any. */
  save: () => Promise<unknown>;
  renderJob: (id: string) => ReactNode;
}

export function PinButton({ dataset, disabled, save, renderJob }: Props) {
  const [opened, setOpened] = useState(false);
  const [message, setMessage] = useState('');
  const pin = usePin(dataset, save);
  const queries = useQueryClient();

  function close() {
    setOpened(false);
    pin.reset();
    void queries.invalidateQueries({ queryKey: ['datasets', dataset] });
  }

  return (
    <>
      <Button leftSection={<Pin size={16} />} disabled={disabled} onClick={() => setOpened(true)}>
        Pin
      </Button>
      <Modal opened={opened} onClose={close} title={`Pin ${dataset}`}>
        {pin.data ? (
          renderJob(pin.data.id)
        ) : (
          <Form onSubmit={() => pin.mutate(message.trim(), { onSuccess: () => setMessage('') })}>
            <Text size="sm">
              Saves the definition and fixes its samples, whatever happens to the table later. If nothing has changed,
              you get the existing version.
            </Text>
            <TextInput
              label="Message"
              placeholder="What changed"
              data-autofocus
              value={message}
              onChange={(event) => setMessage(event.target.value)}
            />
            <Failure title="Could not pin" error={pin.error} />
            <Group justify="end">
              <Button type="submit" loading={pin.isPending}>
                Pin version
              </Button>
            </Group>
          </Form>
        )}
      </Modal>
    </>
  );
}
