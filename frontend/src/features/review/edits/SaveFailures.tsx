import { Alert, Button, Group } from '@mantine/core';
import { CircleAlert, GitMerge } from 'lucide-react';
import { Failure } from '@/components/Failure';
import { formatCount } from '@/lib/format';
import { KEEPS_FOCUS } from '@/lib/keys';
import { EditQueue } from './EditQueue';
import { useQueueState } from './useEditQueue';

/** The edits that are not saved, each with what the curator can do about it. */
export function SaveFailures({ queue }: { queue: EditQueue }) {
  const { unsaved, refused, error } = useQueueState(queue);
  const choice = (label: string, onClick: () => void) => (
    <Button variant="default" size="xs" onClick={onClick} {...KEEPS_FOCUS}>
      {label}
    </Button>
  );
  return (
    <>
      {error && (
        <Failure
          title={`${formatCount(unsaved.length, 'edit')} not saved`}
          error={{ message: `${error.message} This browser keeps unsaved edits, even after a reload.` }}
          onRetry={() => queue.saveSoon()}
        />
      )}
      {refused.map((refusal) => (
        <Alert
          key={refusal.change.key}
          color={refusal.isConflict ? 'yellow' : 'red'}
          title={`Not saved: ${refusal.change.label}`}
          icon={refusal.isConflict ? <GitMerge size={18} /> : <CircleAlert size={18} />}
        >
          <div>{refusal.error.message}</div>
          <Group gap="xs" mt="xs">
            {refusal.isConflict ? (
              <>
                {choice('Keep theirs', () => queue.resend(refusal, 'theirs'))}
                {choice('Use mine', () => queue.resend(refusal, 'mine'))}
              </>
            ) : (
              <>
                {choice('Try again', () => queue.resend(refusal))}
                {choice('Discard this edit', () => queue.discard(refusal))}
              </>
            )}
          </Group>
        </Alert>
      ))}
    </>
  );
}
