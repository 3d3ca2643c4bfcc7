import { Stack } from '@mantine/core';
import { useEffect, useRef, type ReactNode } from 'react';

/** Moves to the first field that is marked as wrong. */
export function showFirstError(within: ParentNode = document) {
  within.querySelector<HTMLElement>('[aria-invalid=true], [data-error] input, [data-fault]')?.focus();
}

interface Props {
  onSubmit: () => void;
  /** Why the last submission failed. Each new one moves the focus to the field that it names. */
  error?: unknown;
  children: ReactNode;
}

/** A column of fields that Enter submits. */
export function Form({ onSubmit, error, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (error && form.current) {
      showFirstError(form.current);
    }
  }, [error]);
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack gap="sm">{children}</Stack>
    </form>
  );
}
