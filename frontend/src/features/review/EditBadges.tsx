import { Badge } from '@mantine/core';
import type { Edits } from './edits/edits';

export function EditBadges({ edits: { keep, exclude, trim, relabel, skip } }: { edits: Edits }) {
  return (
    <>
      {exclude && (
        <Badge color="red" title={exclude.reason} flex="none">
          Excluded
        </Badge>
      )}
      {keep && !exclude && (
        <Badge color="teal" flex="none">
          Kept
        </Badge>
      )}
      {trim && <Badge color="gray">Trimmed</Badge>}
      {relabel.length > 0 && <Badge color="gray">Relabelled</Badge>}
      {skip.length > 0 && <Badge color="gray">Skips</Badge>}
    </>
  );
}
