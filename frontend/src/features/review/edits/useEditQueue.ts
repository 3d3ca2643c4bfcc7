import { useQueryClient } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { useSession } from '@/api/session';
import { EditQueue } from './EditQueue';
import { UnsavedChanges } from './storage';

export interface DatasetName {
  id: string;
  name: string;
}

/** The queues live outside React, so saving continues and undo still works after the user visits another page. */
const queues = new Map<string, EditQueue>();

function queueOf(dataset: DatasetName, author: string, onAnswered: (hadConflict: boolean) => void) {
  const queue =
    queues.get(dataset.id) ?? new EditQueue(dataset.name, new UnsavedChanges(dataset.id, author), onAnswered);
  queues.set(dataset.id, queue);
  return queue;
}

export function useEditQueue(dataset: DatasetName) {
  const queries = useQueryClient();
  const author = useSession().data?.caller?.name ?? '';
  // After a conflict the episodes' edits are reloaded at once, to show what the other curator did.
  return queueOf(
    dataset,
    author,
    (hadConflict) => void queries.invalidateQueries({ queryKey: ['datasets', dataset.name], exact: !hadConflict }),
  );
}

export function useQueueState(queue: EditQueue) {
  return useSyncExternalStore(queue.subscribe, queue.snapshot);
}
