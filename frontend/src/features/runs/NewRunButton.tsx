import { Button, Checkbox, Group, Modal, NativeSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { errorAt, fieldErrors } from '@/api/client';
import type { Version } from '@/api/versions';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { links } from '@/lib/links';
import { useCreateRun, type Run } from './api';

const SHUFFLES: { value: Run['shuffle']; label: string }[] = [
  { value: 'full', label: 'Full' },
  { value: 'block', label: 'In blocks of neighbours' },
  { value: 'none', label: 'None' },
];

export function NewRunButton({ version }: { version: Version }) {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button leftSection={<Play size={16} />} onClick={() => setOpened(true)}>
        New run
      </Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title="New run">
        <NewRunForm version={version} />
      </Modal>
    </>
  );
}

function NewRunForm({ version }: { version: Version }) {
  const [name, setName] = useState('');
  const [numbers, setNumbers] = useState<
    Record<'batch_size' | 'max_tokens' | 'batch_multiple' | 'seed' | 'epochs', number | string>
  >({
    batch_size: 32,
    max_tokens: Math.max(4096, 2 ** Math.ceil(Math.log2(version.lengths?.longest ?? 1))),
    batch_multiple: 1,
    seed: 0,
    epochs: 1,
  });
  const [shuffle, setShuffle] = useState<Run['shuffle']>('full');
  const [hasBudget, setHasBudget] = useState(version.lengths != null);
  const [keepsLong, setKeepsLong] = useState(false);
  const [dropLast, setDropLast] = useState(false);
  const create = useCreateRun();
  const navigate = useNavigate();
  const errors = fieldErrors(create.error);

  const integer = (field: keyof typeof numbers) => ({
    allowDecimal: false,
    withAsterisk: false,
    value: numbers[field],
    onChange: (value: number | string) => setNumbers({ ...numbers, [field]: value }),
    error: errorAt(errors, `/${field}`),
  });

  function submit() {
    const run = {
      version: version.id,
      name: name.trim() || undefined,
      ...(hasBudget
        ? {
            max_tokens: Number(numbers.max_tokens),
            batch_multiple: Number(numbers.batch_multiple),
            too_long: keepsLong ? ('alone' as const) : ('drop' as const),
          }
        : { batch_size: Number(numbers.batch_size), drop_last: dropLast }),
      seed: Number(numbers.seed),
      epochs: numbers.epochs === '' ? null : Number(numbers.epochs),
      shuffle,
    };
    create.mutate(run, { onSuccess: ({ id }) => void navigate(links.run(id)) });
  }

  return (
    <Form onSubmit={submit} error={create.error}>
      <TextInput
        label="Name"
        placeholder="Optional"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
        error={errorAt(errors, '/name')}
      />
      {version.lengths && (
        <Checkbox
          label="Fill batches up to a token budget"
          checked={hasBudget}
          onChange={(event) => setHasBudget(event.target.checked)}
        />
      )}
      <SimpleGrid cols={2} verticalSpacing="sm">
        {hasBudget ? (
          <>
            <NumberInput
              label="Token budget"
              description="With padding, across all ranks"
              required
              {...integer('max_tokens')}
            />
            <NumberInput
              label="Batch multiple"
              description="The number of ranks"
              required
              {...integer('batch_multiple')}
            />
          </>
        ) : (
          <NumberInput label="Batch size" description="Across all ranks" required {...integer('batch_size')} />
        )}
        <NumberInput label="Epochs" description="Empty never ends" {...integer('epochs')} />
        <NativeSelect
          label="Shuffle"
          data={SHUFFLES}
          value={shuffle}
          onChange={(event) => setShuffle(event.target.value as Run['shuffle'])}
        />
        <NumberInput label="Seed" required {...integer('seed')} />
      </SimpleGrid>
      {hasBudget ? (
        <Checkbox
          label="Give a sample that is too long a batch of its own"
          checked={keepsLong}
          onChange={(event) => setKeepsLong(event.target.checked)}
        />
      ) : (
        <Checkbox
          label="Leave out an epoch's last batch if it is short"
          checked={dropLast}
          onChange={(event) => setDropLast(event.target.checked)}
        />
      )}
      {!errorAt(errors, '/name', '/batch_size', '/max_tokens', '/batch_multiple', '/seed', '/epochs') && (
        <Failure title="Could not create the run" error={create.error} />
      )}
      <Group justify="end">
        <Button type="submit" loading={create.isPending}>
          Create run
        </Button>
      </Group>
    </Form>
  );
}
