import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { asObject, merged, sameJson, valueAt } from '@/lib/json';
import { asSpec, datasetQuery, useSaveDataset, type Dataset } from './api';
import type { Draft } from './SpecEditor';

interface Edits {
  draft: Draft;
  description: string;
  /** The dataset that the edits began from, so that a save never overwrites someone else's. */
  base: Dataset;
}

/** Merges what others have saved into an unsaved design. `conflicts` has the path of each field that both changed. */
function rebased(edits: Edits, latest: Dataset, winner: 'mine' | 'theirs') {
  const conflicts: string[][] = [];
  const parts = ({ spec, description }: { spec: unknown; description?: string | null }) => ({
    spec,
    description: description ?? '',
  });
  const [mine, theirs] = [parts({ ...edits, spec: edits.draft.spec }), parts(latest)];
  const [first, second] = winner === 'mine' ? [mine, theirs] : [theirs, mine];
  const { spec, description } = merged(parts(edits.base), first, second, conflicts) as typeof mine;
  const draft = sameJson(spec, edits.draft.spec) ? edits.draft : { spec: asObject(spec) };
  return { edits: { draft, description, base: latest }, conflicts };
}

/** The edits on top of the latest revision, if they can follow it without anybody having to choose. */
function following(edits: Edits, latest: Dataset) {
  if (latest.revision <= edits.base.revision || edits.draft.syntaxError !== undefined) {
    return { edits, conflicts: [] };
  }
  const result = rebased(edits, latest, 'mine');
  return result.conflicts.length === 0 ? result : { ...result, edits };
}

/** A dataset with the changes to its design that are not saved yet. */
export function useDatasetEdits(dataset: Dataset) {
  const [edits, setEdits] = useState<Edits>();
  const saving = useSaveDataset();
  const queries = useQueryClient();
  const saved = { draft: { spec: asObject(dataset.spec) }, description: dataset.description ?? '', base: dataset };
  const { edits: current, conflicts } = following(edits ?? saved, dataset);
  if (edits && current !== edits && !saving.isPending) {
    setEdits(current);
  }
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
    if (!isUnsaved) {
      return;
    }
    const latest = await queries.query(datasetQuery(dataset.name)).catch(() => dataset);
    const merge = following(current, latest);
    if (merge.conflicts.length > 0) {
      throw new Error('Someone else has changed the same settings. Choose whose are to stay, then try again.');
    }
    const { draft, description, base } = merge.edits;
    const stored = await saving.mutateAsync({ ...base, spec: asSpec(draft.spec), description });
    // What was typed while the save was under way is kept.
    setEdits((now) =>
      now && !(sameJson(now.draft.spec, current.draft.spec) && now.description === description)
        ? rebased({ ...now, base: { ...now.base, spec: asSpec(current.draft.spec), description } }, stored, 'mine')
            .edits
        : undefined,
    );
  }

  return {
    ...current,
    isUnsaved,

    error: saving.error,
    /** The fields that someone else has changed too, each with both values. */
    conflicts: (saving.isPending ? [] : conflicts).map((path) => ({
      path,
      mine: valueAt({ ...current, spec: current.draft.spec }, path),
      theirs: valueAt(dataset, path),
    })),
    settle: (winner: 'mine' | 'theirs') => replace(rebased(current, dataset, winner).edits),
    save,
    change: (change: Partial<Edits>) => replace({ ...current, ...change }),
    discard: () => replace(undefined),
  };
}
