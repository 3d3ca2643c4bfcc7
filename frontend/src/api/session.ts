import { useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from './client';

export type Session = Schemas['Session'];
export type Role = Exclude<Schemas['Caller']['role'], 'anyone'>;

export const ROLES: Role[] = ['viewer', 'trainer', 'curator', 'admin'];
export const SESSION_KEY = ['session'];

export function useSession() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: ({ signal }) => body(api.GET('/api/v1/session', { signal })),
    staleTime: 60_000,
  });
}

/** Returns a function that tells whether the signed-in user has at least a given role. */
export function useMay() {
  const caller = useSession().data?.caller;
  return (needed: Role) => !caller || ROLES.findIndex((role) => role === caller.role) >= ROLES.indexOf(needed);
}

/** Whether the user may cancel or delete a thing. A curator may do so with anybody's, and others with their own. */
export function useMayChange(author: string | null | undefined) {
  const caller = useSession().data?.caller;
  return useMay()('curator') || caller?.name === author;
}
