import { Center, Modal, Paper } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/api/session';
import { Loaded } from '@/components/Loaded';
import { SignIn } from './SignIn';

/** Asks for sign-in. If a session ends, the page stays mounted behind the form, so unsaved work is kept. */
export function SignInGate({ children }: { children: ReactNode }) {
  const query = useSession();
  const session = query.data;
  const isLetIn = session !== undefined && (!session.required || Boolean(session.caller));
  const [wasLetIn, setWasLetIn] = useState(false);
  if (isLetIn && !wasLetIn) {
    setWasLetIn(true);
  }
  if (session && wasLetIn) {
    return (
      <>
        {children}
        <Modal opened={!isLetIn} onClose={() => undefined} withCloseButton={false} title="Your session has ended">
          <SignIn session={session} />
        </Modal>
      </>
    );
  }
  return (
    <Center component="main" mih="80vh">
      <Loaded query={query} what="Windrow">
        {(loaded) => (
          <Paper p="xl" w={400}>
            <title>Sign in · Windrow</title>
            <SignIn session={loaded} />
          </Paper>
        )}
      </Loaded>
    </Center>
  );
}
