import type { ReactNode } from 'react';
import { useMay, type Role } from '@/api/session';

/** Leaves out what the server would refuse this user. */
export function Allowed({ to, children }: { to: Role; children: ReactNode }) {
  return useMay()(to) && children;
}
