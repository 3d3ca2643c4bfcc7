import { useQueryClient } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { EditQueue } from './EditQueue';

export interface DatasetName {
  id: string;
  name: string;
}

/** They outlive pages, so that saving goes on and undo works after a look elsewhere. */
const queues = new Map<string, EditQueue>();

function queueOf(dataset: DatasetName, onSaved: () => void) {
  const queue = queues.get(dataset.id) ?? new EditQueue(dataset, onSaved);
  queues.set(dataset.id, queue);
  return queue;
}

export function useEditQueue(dataset: DatasetName) {
  const queries = useQueryClient();
  return queueOf(dataset, () => void queries.invalidateQueries({ queryKey: ['datasets', dataset.name], exact: true }));
}

export function useQueueState(queue: EditQueue) {
  return useSyncExternalStore(queue.subscribe, queue.snapshot);
}
