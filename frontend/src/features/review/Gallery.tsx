import { Button, Group, Stack, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { camerasOf } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { KeyHelp } from '@/components/KeyHelp';
import { formatCount, formatInteger } from '@/lib/format';
import { KEEPS_FOCUS, type KeyBinding } from '@/lib/keys';
import { links } from '@/lib/links';
import { clamp } from '@/lib/numbers';
import { useQueryParameters, withParameters } from '@/lib/url';
import type { Curation } from './Curating';
import { DatasetFindings } from './DatasetFindings';
import { EditDialog, type Question } from './EditDialogs';
import { SaveStatus } from './edits/SaveStatus';
import { EpisodeCard } from './EpisodeCard';
import classes from './gallery.module.css';
import { GalleryFilters } from './GalleryFilters';
import { useSelection } from './useSelection';
import { shownEpisodes, viewQuery } from './view';
import { ViewControls } from './ViewControls';
import { useCardLayout, VirtualGrid } from './VirtualGrid';

const CAPTION_HEIGHT = 108;

export function Gallery({ curation }: { curation: Curation }) {
  const { episodes, edits, queue, mayEdit } = curation;
  const [parameters, change] = useQueryParameters();
  const navigate = useNavigate();
  const query = viewQuery(parameters);
  const shown = useMemo(() => shownEpisodes(episodes, edits, query), [episodes, edits, query]);
  const selection = useSelection(shown);
  const [question, setQuestion] = useState<Question>();

  const cameras = camerasOf(curation.rows);
  const camera = cameras.find(({ name }) => name === parameters.get('camera')) ?? cameras[0];
  const { ref: main, columns, rowHeight } = useCardLayout(camera, CAPTION_HEIGHT);

  // When an edit takes the cursor's episode out of the view, the cursor stays in its place.
  const [lastCursor, setLastCursor] = useState({ query, position: 0 });
  const found = shown.indexOf(episodes.ids.indexOf(parameters.get('episode') ?? ''));
  const cursor = found >= 0 ? found : clamp(lastCursor.query === query ? lastCursor.position : 0, 0, shown.length - 1);
  if (lastCursor.position !== cursor || lastCursor.query !== query) {
    setLastCursor({ query, position: cursor });
  }

  const idAt = (position: number) => episodes.ids[shown[position] ?? -1] ?? '';
  const playerUrl = (position: number) =>
    links.review(curation.dataset) + withParameters(parameters, { episode: idAt(position), job: '' });
  const targets = () =>
    (selection.indices.length > 0 ? selection.indices : shown.slice(cursor, cursor + 1)).map((index) =>
      episodes.at(index),
    );

  function moveTo(position: number) {
    change({ episode: idAt(clamp(position, 0, shown.length - 1)) });
    // Wait a frame, because the grid renders the card only after scrolling to it.
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>('[data-cursor=true] > a')?.focus({ preventScroll: true }),
    );
  }

  function apply(command: 'keep' | 'reset') {
    curation[command](targets());
    selection.clear();
  }

  const ask = (sort: Question['sort']) => shown.length > 0 && setQuestion({ sort, targets: targets() });
  const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  const editing: KeyBinding[] = [
    { keys: ['Space'], does: 'Select', run: () => selection.toggle(cursor) },
    { keys: ['Shift+Space'], does: 'Select up to here', run: () => selection.extendTo(cursor) },
    { keys: ['a'], does: 'Select all that are shown', run: selection.all },
    { keys: ['Escape'], does: 'Select none', run: selection.clear },
    { keys: ['k'], does: 'Keep', run: () => apply('keep') },
    { keys: ['x'], does: 'Exclude, with a reason', run: () => ask('exclude') },
    { keys: ['r'], does: 'Relabel', run: () => ask('relabel') },
    { keys: ['Shift+x'], does: 'Remove all edits', run: () => apply('reset') },
    { keys: ['u', 'Ctrl+z'], does: 'Undo', run: () => queue.undo() },
    { keys: ['Shift+u', 'Ctrl+Shift+z'], does: 'Redo', run: () => queue.redo() },
  ];
  const bindings: KeyBinding[] = [
    { keys: Object.keys(moves), does: 'Move', repeats: true, run: (key) => moveTo(cursor + (moves[key] ?? 0)) },
    { keys: ['Home', 'End'], does: 'First or last episode', run: (key) => moveTo(key === 'Home' ? 0 : Infinity) },
    { keys: ['Enter'], does: 'Open in the player', run: () => shown.length > 0 && void navigate(playerUrl(cursor)) },
    ...(mayEdit ? editing : []),
  ];
  const action = (label: string, onClick: () => unknown) => (
    <Button size="xs" px="xs" variant="default" onClick={onClick} {...KEEPS_FOCUS}>
      {label}
    </Button>
  );

  return (
    <div className={classes.gallery}>
      <Stack ref={main} gap="xs" mih={0} miw={0} className={classes.episodes}>
        <DatasetFindings episodes={episodes} />
        <Group justify="space-between" gap={6}>
          <Group gap={6}>
            <Text size="sm" fw={600} role="status" aria-label="Episodes shown" mr={4}>
              {selection.indices.length > 0
                ? `${formatInteger(selection.indices.length)} selected`
                : (shown.length < episodes.ids.length ? `${formatInteger(shown.length)} of ` : '') +
                  formatCount(episodes.ids.length, 'episode')}
            </Text>
            {selection.indices.length > 0 ? (
              <>
                {action('Keep', () => apply('keep'))}
                {action('Exclude', () => ask('exclude'))}
                {action('Relabel', () => ask('relabel'))}
                {action('Remove edits', () => apply('reset'))}
                {action('Select none', selection.clear)}
              </>
            ) : (
              <>
                <ViewControls curation={curation} />
                {mayEdit && action('Select all', selection.all)}
              </>
            )}
          </Group>
          <Group gap={6} wrap="nowrap" justify="end" miw={mayEdit ? 236 : 0} flex={1}>
            {mayEdit && <SaveStatus queue={queue} onUndo={() => queue.undo()} onRedo={() => queue.redo()} />}
            <KeyHelp bindings={bindings} />
          </Group>
        </Group>
        {shown.length === 0 && <Empty title="No episode matches">Loosen the filters, or clear them.</Empty>}
        {shown.length > 0 && rowHeight > 0 && (
          <VirtualGrid
            key={query}
            label="Episodes"
            count={shown.length}
            columns={columns}
            rowHeight={rowHeight}
            cursor={cursor}
          >
            {(position) => (
              <EpisodeCard
                key={idAt(position)}
                curation={curation}
                episode={episodes.at(shown[position] ?? 0)}
                camera={camera}
                to={playerUrl(position)}
                sort={parameters.get('sort') ?? ''}
                isCursor={position === cursor}
                isSelected={selection.has(position)}
                onPoint={() => change({ episode: idAt(position) })}
                onSelect={(throughHere) => (throughHere ? selection.extendTo(position) : selection.toggle(position))}
              />
            )}
          </VirtualGrid>
        )}
      </Stack>
      <GalleryFilters curation={curation} />
      {question && (
        <EditDialog
          curation={curation}
          question={question}
          onClose={(isAnswered) => {
            setQuestion(undefined);
            if (isAnswered) {
              selection.clear();
            }
          }}
        />
      )}
    </div>
  );
}
