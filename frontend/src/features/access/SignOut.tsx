import { NavLink, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { api, body } from '@/api/client';
import { served } from '@/api/root';
import { useSession } from '@/api/session';

export function SignOut() {
  const caller = useSession().data?.caller;
  const signOut = useMutation({
    mutationFn: () => body(api.DELETE('/api/v1/session')),
    // Reload the page, so that none of this user's data stays in memory.
    onSuccess: () => window.location.assign(served('/')),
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
