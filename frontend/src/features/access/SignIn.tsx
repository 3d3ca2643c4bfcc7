import { Button, Divider, Group, PasswordInput, Stack, Title } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useAction } from '@/api/action';
import { api, body } from '@/api/client';
import { served } from '@/api/root';
import type { Session } from '@/api/session';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { providerFailure, rememberPage } from './provider';

export function SignIn({ session }: { session: Session }) {
  const queries = useQueryClient();
  const [token, setToken] = useState('');
  const signIn = useAction({
    mutationFn: () => body(api.POST('/api/v1/session', { body: { token } })),
    onSuccess: () => queries.invalidateQueries(),
  });
  return (
    <Stack>
      <Group gap="xs">
        <img src={served('/logo.svg')} alt="" width={28} height={28} />
        <Title order={1}>Sign in to Windrow</Title>
      </Group>
      <Failure title="Could not sign in" error={signIn.error ?? providerFailure} />
      {session.provider_url && (
        <>
          <Button component="a" href={served(session.provider_url)} onClick={rememberPage}>
            Continue with single sign-on
          </Button>
          <Divider label="or" />
        </>
      )}
      <Form onSubmit={() => signIn.mutate()}>
        <PasswordInput
          label="API token"
          description="An admin can make one for you."
          autoComplete="current-password"
          required
          withAsterisk={false}
          value={token}
          onChange={(event) => setToken(event.target.value)}
        />
        <Button type="submit" variant={session.provider_url ? 'default' : 'filled'} loading={signIn.isPending}>
          Sign in
        </Button>
      </Form>
    </Stack>
  );
}
