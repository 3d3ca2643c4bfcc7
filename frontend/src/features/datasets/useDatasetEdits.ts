import { useState } from 'react';
import { asObject, sameJson } from '@/lib/json';
import { asSpec, useSaveDataset, type Dataset } from './api';
import type { Draft } from './SpecEditor';

interface Edits {
  draft: Draft;
  description: string;
  /** Of the dataset that the edits began from, so that a save never overwrites someone else's. */
  etag: string | undefined;
}

/** A dataset with the changes that are not saved yet. */
export function useDatasetEdits(dataset: Dataset) {
  const [edits, setEdits] = useState<Edits>();
  const saving = useSaveDataset();
  const saved = { draft: { spec: asObject(dataset.spec) }, description: dataset.description ?? '', etag: dataset.etag };
  const current: Edits = edits ?? saved;
  const isUnsaved =
    current.draft.syntaxError !== undefined ||
    current.description !== saved.description ||
    !sameJson(current.draft.spec, saved.draft.spec);

  function replace(next: Edits | undefined) {
    setEdits(next);
    if (saving.isError) {
      saving.reset();
    }
  }

  async function save() {
    if (isUnsaved) {
      const { draft, description, etag } = current;
      const stored = await saving.mutateAsync({ ...dataset, spec: asSpec(draft.spec), description, etag });
      // What was typed while the save was under way is kept.
      setEdits((latest) => (latest === current ? undefined : latest && { ...latest, etag: stored.etag }));
    }
  }

  return {
    ...current,
    isUnsaved,
    isSaving: saving.isPending,
    error: saving.error,
    save,
    change: (change: Partial<Edits>) => replace({ ...current, ...change }),
    discard: () => replace(undefined),
  };
}
