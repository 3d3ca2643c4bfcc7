import { Button, Group, Modal } from '@mantine/core';
import { useBeforeUnload, useBlocker } from 'react-router';
import { valueAt } from '@/lib/json';

/** Asks before unsaved edits are lost. It does not ask if the navigation's state has `discardEdits`. */
export function LeaveGuard({ unsaved }: { unsaved: boolean }) {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      unsaved && currentLocation.pathname !== nextLocation.pathname && !valueAt(nextLocation.state, ['discardEdits']),
  );
  useBeforeUnload((event) => {
    if (unsaved) {
      event.preventDefault();
    }
  });
  return (
    <Modal opened={blocker.state === 'blocked'} onClose={() => blocker.reset?.()} title="Leave without saving?">
      <Group justify="end" gap="xs">
        <Button variant="default" onClick={() => blocker.proceed?.()}>
          Discard changes
        </Button>
        <Button onClick={() => blocker.reset?.()} data-autofocus>
          Keep editing
        </Button>
      </Group>
    </Modal>
  );
}
