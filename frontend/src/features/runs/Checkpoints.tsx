import { Button, Group, NumberInput, TextInput } from '@mantine/core';
import { useState } from 'react';
import { CopyableId } from '@/components/CopyableId';
import { PagedTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatBytes, formatInteger, formatTime } from '@/lib/format';
import { useCheckpoints, useSaveCheckpoint, type Run } from './api';

export function Checkpoints({ run }: { run: Run }) {
  const [step, setStep] = useState<number | string>('');
  const [name, setName] = useState('');
  const save = useSaveCheckpoint(run.id);

  function submit() {
    save.mutate({ step: Number(step), name: name.trim() || undefined }, { onSuccess: () => setName('') });
  }

  const form = (
    <Form onSubmit={submit}>
      <Group gap="xs">
        <NumberInput
          size="xs"
          w={110}
          aria-label="Next step"
          placeholder="Next step"
          required
          allowDecimal={false}
          allowNegative={false}
          hideControls
          value={step}
          onChange={setStep}
        />
        <TextInput
          size="xs"
          aria-label="Checkpoint name"
          placeholder="Name (optional)"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button size="xs" type="submit" variant="default" loading={save.isPending}>
          Save checkpoint
        </Button>
      </Group>
    </Form>
  );
  return (
    <Section title="Checkpoints" actions={form}>
      <Failure title="Could not save the checkpoint" error={save.error} />
      <PagedTable
        what="checkpoints"
        query={useCheckpoints(run.id)}
        columns={[
          { title: 'Checkpoint', cell: ({ id }) => <CopyableId value={id} label="the checkpoint's id" /> },
          { title: 'Name', cell: (checkpoint) => checkpoint.name },
          {
            title: 'Next step',
            numeric: true,
            cell: ({ step }) =>
              step === run.total_steps ? (
                formatInteger(step)
              ) : (
                <TextLink to={`?step=${step}`}>{formatInteger(step)}</TextLink>
              ),
          },
          { title: 'Epoch', numeric: true, cell: (checkpoint) => formatInteger(checkpoint.epoch) },
          { title: "Trainer's state", numeric: true, cell: (checkpoint) => formatBytes(checkpoint.state_bytes) },
          { title: 'Saved', cell: (checkpoint) => formatTime(checkpoint.created_at) },
        ]}
        empty={
          <Empty title="No checkpoints yet">
            They appear here as the trainer saves them. You can also mark a step above.
          </Empty>
        }
      />
    </Section>
  );
}
