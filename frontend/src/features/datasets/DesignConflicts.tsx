import { Alert, Button, Group } from '@mantine/core';
import { GitMerge } from 'lucide-react';
import { formatExact } from '@/lib/format';
import { pointerOf } from '@/lib/json';
import { labelAt } from '@/lib/wording';
import { useDatasetEdits } from './useDatasetEdits';

const LONGEST_VALUE = 200;

/** The settings that this curator and another have both changed, with the choice between them. */
export function DesignConflicts({ edits }: { edits: ReturnType<typeof useDatasetEdits> }) {
  const spell = (value: unknown) =>
    value == null || value === '' ? 'not set' : formatExact(value).slice(0, LONGEST_VALUE);
  return (
    edits.conflicts.length > 0 && (
      <Alert color="yellow" title="Someone else has changed the same settings" icon={<GitMerge size={18} />}>
        {edits.conflicts.map(({ path, mine, theirs }) => (
          <div key={pointerOf(path)}>
            <b>{labelAt(pointerOf(path))}</b>: theirs is {spell(theirs)}, and yours is {spell(mine)}.
          </div>
        ))}
        <div>All other changes, theirs and yours, stay whichever you choose.</div>
        <Group gap="xs" mt="xs">
          <Button variant="default" size="xs" onClick={() => edits.settle('theirs')}>
            Keep theirs
          </Button>
          <Button variant="default" size="xs" onClick={() => edits.settle('mine')}>
            Use mine
          </Button>
        </Group>
      </Alert>
    )
  );
}
