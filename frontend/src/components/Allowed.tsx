import type { ReactNode } from 'react';
import { useMay, useMayChange, type Role } from '@/api/session';

/** Shows its children only to a user who has at least the role `to`. */
export function Allowed({ to, children }: { to: Role; children: ReactNode }) {
  return useMay()(to) && children;
}

/** Shows its children only to a trainer who made the thing, or to a curator. */
export function AllowedIfOwn({ author, children }: { author: string | null | undefined; children: ReactNode }) {
  return useMayChange(author) && <Allowed to="trainer">{children}</Allowed>;
}
