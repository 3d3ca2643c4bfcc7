import { Button, Modal, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useAction } from '@/api/action';
import { api, body } from '@/api/client';
import { ROLES, type Role } from '@/api/session';
import { CodeBlock } from '@/components/CodeBlock';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';

const POWERS: Record<Role, string> = {
  viewer: 'Reads everything',
  trainer: 'Also runs, checkpoints, derives and exports',
  curator: 'Also imports, edits, pins and deletes',
  admin: 'Also makes and revokes tokens',
};
const LIFETIMES = [
  ...['30', '90', '365'].map((value) => ({ value, label: `In ${value} days` })),
  { value: '', label: 'Never' },
];

export function NewTokenButton() {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button onClick={() => setOpened(true)}>New token</Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title="New token" size="lg">
        <NewToken />
      </Modal>
    </>
  );
}

function NewToken() {
  const queries = useQueryClient();
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('trainer');
  const [days, setDays] = useState('90');
  const create = useAction({
    mutationFn: () => body(api.POST('/api/v1/tokens', { body: { name, role, expires_in_days: days ? +days : null } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['tokens'] }),
  });
  if (create.data) {
    return (
      <Stack gap="sm">
        <CodeBlock title="Secret" code={create.data.secret} />
        <Text size="sm">It is shown only this once. Sign in with it, or give it to a trainer as WINDROW_TOKEN.</Text>
      </Stack>
    );
  }
  return (
    <Form onSubmit={() => create.mutate()}>
      <TextInput
        label="Name"
        description="Who or what holds it. Edits and pins carry this name."
        required
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <NativeSelect
        label="Role"
        description={POWERS[role]}
        data={ROLES}
        value={role}
        onChange={(event) => setRole(event.target.value as Role)}
      />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={(event) => setDays(event.target.value)} />
      <Failure title="Could not make the token" error={create.error} />
      <Button type="submit" loading={create.isPending}>
        Make token
      </Button>
    </Form>
  );
}
