import { Alert, Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';

interface Props {
  title: string;
  /** The component renders nothing if there is no error. */
  error: { message: string } | null | undefined;
  onRetry?: () => unknown;
}

export function Failure({ title, error, onRetry }: Props) {
  if (!error) {
    return null;
  }
  return (
    <Alert color="red" title={title} icon={<CircleAlert size={18} />}>
      <div>{error.message}</div>
      {onRetry && (
        <Button variant="default" size="xs" mt="xs" onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}
