import { useMutation, type MutateOptions, type UseMutationOptions } from '@tanstack/react-query';
import { useRef } from 'react';

/** The second click of a double click can come after a quick write has already succeeded. */
const REPEAT_MS = 1000;

/**
 * A write that a user asks for. The same write is ignored while it runs and just after it, so a double click or a
 * repeated Enter does it once. A disabled button alone is not enough, since it is disabled only at the next render.
 */
export function useAction<Result, Input = void>(options: UseMutationOptions<Result, Error, Input>) {
  const mutation = useMutation(options);
  const last = useRef({ input: '', until: 0 });

  function mutate(input: Input, callbacks?: MutateOptions<Result, Error, Input>) {
    const attempt = { input: JSON.stringify([input]), until: Infinity };
    if (last.current.input !== attempt.input || Date.now() > last.current.until) {
      last.current = attempt;
      mutation.mutateAsync(input, callbacks).then(
        () => (attempt.until = Date.now() + REPEAT_MS),
        () => (attempt.until = 0),
      );
    }
  }

  function reset() {
    last.current = { input: '', until: 0 };
    mutation.reset();
  }

  return { ...mutation, mutate, reset };
}
