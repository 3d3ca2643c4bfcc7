import createClient from 'openapi-fetch';
import { inPlainWords } from '@/lib/wording';
import { ROOT_PATH } from './root';
import type { components, paths } from './schema';

export type Schemas = components['schemas'];
export type Problem = Schemas['Problem'];
export type FieldError = Schemas['FieldError'];

export const api = createClient<paths>({ baseUrl: ROOT_PATH });

export class ApiError extends Error {
  /** The faults of single fields. Like the message, they name fields by their labels. */
  readonly fields: FieldError[];

  constructor(readonly problem: Problem) {
    super(plainDetail(problem));
    this.fields = problem.errors.map((error) => ({ ...error, detail: inPlainWords(error.detail, error.pointer) }));
  }

  /** Whether retrying the same call might succeed. */
  get isTransient() {
    return [0, 429, 503].includes(this.problem.status);
  }
}

export function plainDetail({ detail, errors }: Problem) {
  return errors.map((error) => error.detail).join(' ') === detail
    ? errors.map((error) => inPlainWords(error.detail, error.pointer)).join(' ')
    : inPlainWords(detail);
}

function unreachable(status: number): Problem {
  const detail = 'The Windrow server does not answer. Check that it is running, then try again.';
  return { status, title: 'No answer', code: 'UNAVAILABLE', detail, errors: [] };
}

/** The body of a call that succeeds. Any other outcome is thrown as an ApiError. */
export async function body<T>(call: Promise<{ data?: T; error?: Problem; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch((failure: unknown) => {
    throw failure instanceof TypeError ? new ApiError(unreachable(0)) : failure;
  });
  if (!response.ok) {
    // A proxy in between may answer with text of its own.
    throw new ApiError(typeof error === 'object' && 'detail' in error ? error : unreachable(response.status));
  }
  return data as T;
}

export function fieldErrors(error: unknown): FieldError[] {
  return error instanceof ApiError ? error.fields : [];
}

/** What the server found wrong with a field, or with anything inside it. */
export function errorAt(errors: FieldError[], ...pointers: string[]): string | undefined {
  const found = errors.filter((error) => pointers.some((pointer) => isWithin(error.pointer, pointer)));
  return found.map((error) => error.detail).join(' ') || undefined;
}

export function isWithin(pointer: string, parent: string) {
  return pointer === parent || pointer.startsWith(`${parent}/`);
}
