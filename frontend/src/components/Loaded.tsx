import { Group, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Failure } from './Failure';

interface Props<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  /** The thing's name, shown after "Loading", such as "the table". */
  what: string;
  children: (data: T) => ReactNode;
}

/** A query's data, or its loading or failed state. Data stays on screen when a refresh fails. */
export function Loaded<T>({ query, what, children }: Props<T>) {
  return (
    <>
      <Failure title={`Could not load ${what}`} error={query.error} onRetry={query.refetch} />
      {query.data !== undefined ? children(query.data) : !query.error && <Loading what={what} />}
    </>
  );
}

export function Loading({ what }: { what: string }) {
  return (
    <Group justify="center" gap="xs" p="xl" role="status">
      <Loader size="xs" color="gray" />
      <Text c="dimmed" size="sm">
        Loading {what}…
      </Text>
    </Group>
  );
}
