import type { ReactNode } from 'react';
import { useMay, type Role } from '@/api/session';

/** Shows its children only to a user who has at least the role `to`. */
export function Allowed({ to, children }: { to: Role; children: ReactNode }) {
  return useMay()(to) && children;
}
