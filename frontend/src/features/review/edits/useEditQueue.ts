import { useQueryClient } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { EditQueue } from './EditQueue';

export interface DatasetName {
  id: string;
  name: string;
}

/** The queues live outside React, so saving continues and undo still works after the user visits another page. */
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
