import { Center, Modal, Paper } from '@mantine/core';
import { useEffect, useState, type ReactNode } from 'react';
import { useSession } from '@/api/session';
import { Loaded } from '@/components/Loaded';
import { forgetUser } from './provider';
import { SignIn } from './SignIn';

/**
 * Asks for sign-in. If a session ends, the page stays mounted but out of sight, so the same user gets their unsaved
 * work back. Another user gets a newly loaded page, with nothing of the first one's in memory.
 */
export function SignInGate({ children }: { children: ReactNode }) {
  const query = useSession();
  const session = query.data;
  const isLetIn = session !== undefined && (!session.required || Boolean(session.caller));
  const user = JSON.stringify(session?.caller ?? null);
  const [firstUser, setFirstUser] = useState<string>();
  if (isLetIn && firstUser === undefined) {
    setFirstUser(user);
  }
  const isAnother = isLetIn && firstUser !== undefined && user !== firstUser;
  useEffect(() => {
    if (isAnother) {
      forgetUser();
    }
  }, [isAnother]);

  if (isAnother) {
    return null;
  }
  if (session && firstUser !== undefined) {
    return (
      <>
        <div hidden={!isLetIn}>{children}</div>
        <Modal
          opened={!isLetIn}
          onClose={() => undefined}
          withCloseButton={false}
          zIndex={1001}
          overlayProps={{ backgroundOpacity: 1, color: 'var(--surface-page)' }}
          title="Your session has ended"
        >
          <SignIn session={session} />
        </Modal>
      </>
    );
  }
  return (
    <Center component="main" mih="80vh">
      <Loaded query={query} what="Windrow">
        {(loaded) => (
          <Paper p="xl" w={400} maw="100%">
            <title>Sign in · Windrow</title>
            <SignIn session={loaded} />
          </Paper>
        )}
      </Loaded>
    </Center>
  );
}
