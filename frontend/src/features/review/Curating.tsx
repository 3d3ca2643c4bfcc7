import { Alert, Stack } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { useMay } from '@/api/session';
import { useRobot, type Version } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { TextLink } from '@/components/TextLink';
import { formatCount } from '@/lib/format';
import { links } from '@/lib/links';
import { useQueryParameters, withParameters } from '@/lib/url';
import { useEpisodes, useReview } from './api';
import type { EditQueue } from './edits/EditQueue';
import {
  editsOf,
  patched,
  UNEDITED,
  withRelabel,
  type AddedColumns,
  type Edits,
  type EditsByGroup,
  type Relabel,
  type Trim,
} from './edits/edits';
import { SaveFailures } from './edits/SaveFailures';
import { useEditQueue, useQueueState, type DatasetName } from './edits/useEditQueue';
import type { Episode, Episodes } from './Episodes';

/** What the gallery and the player work on. */
export interface Curation extends ReturnType<typeof commands> {
  dataset: string;
  /** The dataset's rows, with no edits or windows. */
  rows: Version;
  fps: number | undefined;
  features: unknown;
  episodes: Episodes;
  /** The dataset's edits, including those not saved yet. */
  edits: EditsByGroup;
  /** The columns that the dataset adds to its table's. */
  added: AddedColumns;
  queue: EditQueue;
  mayEdit: boolean;
}

function commands(queue: EditQueue, edits: EditsByGroup) {
  const editsOfEpisode = ({ id }: Episode) => edits.get(id) ?? UNEDITED;

  function change(verb: string, targets: Episode[], after: (before: Edits) => Partial<Edits>, columns?: AddedColumns) {
    const patches = targets.map((episode) => {
      const from = editsOfEpisode(episode);
      return { group: episode.key, from, to: { ...from, ...after(from) } };
    });
    const object = targets.length === 1 ? targets[0]?.name : formatCount(targets.length, 'episode');
    if (object !== undefined && targets.length > 0) {
      queue.make({ label: `${verb} ${object}`, patches, columns });
    }
  }

  return {
    editsOf: editsOfEpisode,
    change,
    keep: (targets: Episode[]) => change('Kept', targets, () => ({ keep: true, exclude: null })),
    exclude: (targets: Episode[], reason: string) =>
      change('Excluded', targets, () => ({ keep: false, exclude: reason ? { reason } : {} })),
    reset: (targets: Episode[]) => change('Reset', targets, () => UNEDITED),
    relabel: (targets: Episode[], relabel: Relabel) =>
      change('Relabelled', targets, (before) => ({ relabel: withRelabel(before.relabel, relabel) })),
    trim: (episode: Episode, trim: Trim | null) => change(trim ? 'Trimmed' : 'Untrimmed', [episode], () => ({ trim })),
  };
}

/** Loads a dataset for review, with its loading, failed and empty states. */
export function Curating({ dataset, children }: { dataset: DatasetName; children: (curation: Curation) => ReactNode }) {
  const [parameters] = useQueryParameters();
  const queue = useEditQueue(dataset);
  const review = useReview(dataset.name, parameters.get('version') || undefined, queue);
  return (
    <Stack gap="sm">
      <SaveFailures queue={queue} />
      {review.data?.pinned_curation && (
        <Alert color="gray" py="xs">
          These are the version's rows and edits, which never change.{' '}
          <TextLink to={withParameters(parameters, { version: '' }) || '?'}>
            {review.data.current ? 'Open them in the dataset as it is now' : "Open the dataset's newer rows"}
          </TextLink>
        </Alert>
      )}
      <Loaded query={review} what="the episodes">
        {(loaded) => (
          <WithEpisodes
            key={`${loaded.rows.id} ${parameters.get('version') ?? ''}`}
            dataset={dataset.name}
            review={loaded}
            queue={queue}
          >
            {children}
          </WithEpisodes>
        )}
      </Loaded>
    </Stack>
  );
}

interface Props {
  dataset: string;
  review: NonNullable<ReturnType<typeof useReview>['data']>;
  queue: EditQueue;
  children: (curation: Curation) => ReactNode;
}

function WithEpisodes({ dataset, review, queue, children }: Props) {
  const { rows, curation, kept, savedBefore, pinned_curation: pinned } = review;
  const query = useEpisodes(rows.id);
  const robot = useRobot(rows.id).data;
  const { saved, unsaved } = useQueueState(queue);
  const stored = useMemo(
    () => editsOf(pinned ? { curation: pinned, kept: [] } : { curation, kept }),
    [curation, kept, pinned],
  );
  const { edits, added } = useMemo(() => {
    const newer = pinned ? [] : [...saved.slice(savedBefore), ...unsaved];
    const columns = [...newer, pinned ?? curation].flatMap((each) => Object.entries(each.columns ?? {}));
    const patches = newer.flatMap((each) => each.patches);
    return { edits: patched(stored, patches), added: Object.fromEntries(columns) };
  }, [stored, saved, savedBefore, unsaved, pinned, curation]);
  const mayEdit = useMay()('curator') && !pinned;
  const about = { dataset, rows, mayEdit, fps: robot?.fps ?? undefined, features: robot?.features };
  return (
    <Loaded query={query} what="the episodes">
      {(episodes) =>
        episodes.ids.length === 0 ? (
          <Empty title="No episodes" action={{ label: 'Open the design', to: `${links.dataset(dataset)}?tab=design` }}>
            The dataset's query finds no rows. Loosen its row filter, or import data into its table.
          </Empty>
        ) : (
          children({ ...about, episodes, edits, added, queue, ...commands(queue, edits) })
        )
      }
    </Loaded>
  );
}
