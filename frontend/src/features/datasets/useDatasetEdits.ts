import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { asObject, sameJson, withValue, type JsonObject } from '@/lib/json';
import { asSpec, datasetQuery, useSaveDataset, type Dataset } from './api';
import type { Draft } from './SpecEditor';

interface Edits {
  draft: Draft;
  description: string;
  /** The dataset that the edits began from, so that a save never overwrites someone else's. */
  base: Dataset;
}

/** Merges curation that was saved meanwhile into an unsaved design, if nothing else in the dataset has changed. */
function rebased(edits: Edits, latest: Dataset): Edits {
  const [before, after] = [asObject(edits.base.spec), asObject(latest.spec)];
  const withLatestCuration = (spec: JsonObject) => withValue(spec, ['curation'], after.curation);
  const canFollow =
    edits.base.etag !== latest.etag &&
    edits.draft.syntaxError === undefined &&
    edits.base.description === latest.description &&
    sameJson(withLatestCuration(before), after) &&
    sameJson(edits.draft.spec.curation, before.curation);
  return canFollow ? { ...edits, draft: { spec: withLatestCuration(edits.draft.spec) }, base: latest } : edits;
}

/** A dataset with the changes to its design that are not saved yet. */
export function useDatasetEdits(dataset: Dataset) {
  const [edits, setEdits] = useState<Edits>();
  const saving = useSaveDataset();
  const queries = useQueryClient();
  const saved = { draft: { spec: asObject(dataset.spec) }, description: dataset.description ?? '', base: dataset };
  if (edits && rebased(edits, dataset) !== edits) {
    setEdits(rebased(edits, dataset));
  }
  const current: Edits = edits ?? saved;
  const isUnsaved =
    edits !== undefined &&
    (current.draft.syntaxError !== undefined ||
      current.description !== saved.description ||
      !sameJson(current.draft.spec, saved.draft.spec));

  function replace(next: Edits | undefined) {
    setEdits(next);
    if (saving.isError) {
      saving.reset();
    }
  }

  async function save() {
    if (isUnsaved) {
      const latest = await queries.query(datasetQuery(dataset.name)).catch(() => dataset);
      const { draft, description, base } = rebased(current, latest);
      const stored = await saving.mutateAsync({ ...base, spec: asSpec(draft.spec), description });
      // What was typed while the save was under way is kept.
      setEdits((now) =>
        now && !(sameJson(now.draft.spec, draft.spec) && now.description === description)
          ? { ...now, base: stored }
          : undefined,
      );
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
