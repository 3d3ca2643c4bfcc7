import { NavLink, Text } from '@mantine/core';
import { LogOut } from 'lucide-react';
import { useAction } from '@/api/action';
import { api, body } from '@/api/client';
import { useSession } from '@/api/session';
import { forgetUser } from './provider';

export function SignOut() {
  const caller = useSession().data?.caller;
  const signOut = useAction({
    mutationFn: () => body(api.DELETE('/api/v1/session')),
    onSuccess: forgetUser,
  });
  return (
    caller && (
      <>
        <NavLink
          component="button"
          label="Sign out"
          description={signOut.error && 'Failed; try again'}
          leftSection={<LogOut size={16} />}
          onClick={() => signOut.mutate()}
        />
        <Text size="xs" px="sm" pt={6} truncate title={caller.name}>
          {caller.name}
        </Text>
        <Text size="xs" px="sm" c="dimmed">
          {caller.role}
        </Text>
      </>
    )
  );
}
