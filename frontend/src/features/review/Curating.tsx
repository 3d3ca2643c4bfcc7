import { Alert, Stack } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { useMay } from '@/api/session';
import { useRobot, type Version } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { TextLink } from '@/components/TextLink';
import { formatCount } from '@/lib/format';
import { links } from '@/lib/links';
import { useQueryParameter } from '@/lib/url';
import { useEpisodes, useReview } from './api';
import type { EditQueue } from './edits/EditQueue';
import { editsOf, inverse, patched, UNEDITED, withRelabel } from './edits/edits';
import type { Edits, EditsByGroup, Relabel, Trim } from './edits/edits';
import { SaveFailure } from './edits/SaveStatus';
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
  queue: EditQueue;
  mayEdit: boolean;
}

function commands(queue: EditQueue, edits: EditsByGroup) {
  const editsOfEpisode = ({ id }: Episode) => edits.get(id) ?? UNEDITED;

  function change(verb: string, targets: Episode[], after: (before: Edits) => Partial<Edits>) {
    const patches = targets.map((episode) => ({ group: episode.key, edits: after(editsOfEpisode(episode)) }));
    const object = targets.length === 1 ? targets[0]?.name : formatCount(targets.length, 'episode');
    if (object !== undefined && targets.length > 0) {
      queue.make({ label: `${verb} ${object}`, patches, back: inverse(edits, patches) });
    }
  }

  return {
    editsOf: editsOfEpisode,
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
  const [version] = useQueryParameter('version');
  const queue = useEditQueue(dataset);
  const review = useReview(dataset.name, version || undefined, queue);
  return (
    <Stack gap="sm">
      <SaveFailure queue={queue} />
      {review.data?.current === false && (
        <Alert color="yellow" py="xs">
          These are the rows of an earlier snapshot. Edits go to the dataset as it is now.{' '}
          <TextLink to={links.dataset(dataset.name)}>Show its latest rows</TextLink>
        </Alert>
      )}
      <Loaded query={review} what="the episodes">
        {(loaded) => (
          <WithEpisodes key={loaded.rows.id} dataset={dataset.name} review={loaded} queue={queue}>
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
  const { rows, curation, kept, savedBefore } = review;
  const query = useEpisodes(rows.id);
  const robot = useRobot(rows.id).data;
  const { saved, unsaved } = useQueueState(queue);
  const stored = useMemo(() => editsOf({ curation, kept }), [curation, kept]);
  const edits = useMemo(
    () =>
      patched(
        stored,
        [...saved.slice(savedBefore), ...unsaved].flatMap(({ patches }) => patches),
      ),
    [stored, saved, savedBefore, unsaved],
  );
  const mayEdit = useMay()('curator');
  const about = { dataset, rows, mayEdit, fps: robot?.fps ?? undefined, features: robot?.features };
  return (
    <Loaded query={query} what="the episodes">
      {(episodes) =>
        episodes.ids.length === 0 ? (
          <Empty title="No episodes" action={{ label: 'Open the design', to: `${links.dataset(dataset)}?tab=design` }}>
            The dataset's query finds no rows. Loosen its row filter, or import data into its table.
          </Empty>
        ) : (
          children({ ...about, episodes, edits, queue, ...commands(queue, edits) })
        )
      }
    </Loaded>
  );
}
