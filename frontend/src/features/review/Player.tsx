import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { ChevronDown, ChevronUp, LayoutGrid } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { camerasOf } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { formatInteger } from '@/lib/format';
import { groupId } from '@/lib/groups';
import { KEEPS_FOCUS, type KeyBinding } from '@/lib/keys';
import { links } from '@/lib/links';
import { orderAt } from '@/lib/orders';
import { parseInteger, useQueryParameters, withParameters } from '@/lib/url';
import { signalsQuery } from './api';
import type { Curation } from './Curating';
import { SaveStatus } from './edits/SaveStatus';
import type { Change } from './edits/storage';
import type { Episode } from './Episodes';
import { EpisodeView } from './EpisodeView';
import { Reel } from './playback/Reel';
import { stretchesOf } from './trims';
import { shownEpisodes, viewQuery } from './view';

/** The delay before preloading other episodes, so that the open episode's frames load first. */
const PRELOAD_AFTER_MS = 600;

/** Goes through the episodes of a gallery's view, one at a time. */
export function Player({ curation }: { curation: Curation }) {
  const { episodes, queue, mayEdit } = curation;
  const [parameters, change] = useQueryParameters();
  const navigate = useNavigate();
  // The order is fixed when the player opens, so the user can go back to an episode that no longer matches the filter.
  const [order] = useState(() => shownEpisodes(episodes, curation.edits, viewQuery(parameters)));
  const [transport, setTransport] = useState({ isPlaying: false, speed: 1 });
  const id = parameters.get('episode') ?? episodes.ids[order[0] ?? 0] ?? null;
  const episode = useMemo(() => episodes.find(id), [episodes, id]);
  const place = order.indexOf(episode?.index ?? -1);
  const neighbour = (by: number) => [order[place + by] ?? []].flat().map((index) => episodes.at(index))[0];
  const galleryUrl = links.dataset(curation.dataset) + withParameters(parameters, { frame: '', at: '', similar: '' });
  usePreload(curation, order[place + 1], transport.isPlaying ? transport.speed : 1);

  if (!episode) {
    return (
      <Empty title="No such episode" action={{ label: 'Open the gallery', to: links.dataset(curation.dataset) }}>
        The dataset's rows have no episode {parameters.get('episode')}. Its query or its table may have changed.
      </Empty>
    );
  }

  const open = (other: Episode | undefined, frame?: number, isStep = false) =>
    other &&
    change(
      { episode: other.id, frame: String(frame ?? ''), at: '', ...(other.id !== episode.id && { similar: '' }) },
      isStep,
    );

  // An episode that was reached through a finding's filter opens at that finding.
  const sought = parameters.get('finding');
  const [findingStart] =
    episode.findings
      .filter(({ check }) => sought === 'any' || check === sought)
      .flatMap((finding) => stretchesOf(episode, finding))[0] ?? [];
  const showChanged = (changed: Change | undefined) =>
    changed?.patches.length === 1 &&
    groupId(changed.patches[0]?.group) !== episode.id &&
    open(episodes.find(groupId(changed.patches[0]?.group)));
  const undo = () => showChanged(queue.undo());
  const redo = () => showChanged(queue.redo());
  const editing: KeyBinding[] = [
    { keys: ['u', 'Ctrl+z'], does: 'Undo', run: undo },
    { keys: ['Shift+u', 'Ctrl+Shift+z'], does: 'Redo', run: redo },
  ];
  const bindings: KeyBinding[] = [
    { keys: ['ArrowDown', 'n'], does: 'Next episode', repeats: true, run: () => open(neighbour(1)) },
    { keys: ['ArrowUp', 'p'], does: 'Previous episode', repeats: true, run: () => open(neighbour(-1)) },
    ...(mayEdit ? editing : []),
    { keys: ['Escape'], does: 'Back to the gallery', run: () => void navigate(galleryUrl) },
  ];
  const reviewed = order.filter((index) => {
    const edits = curation.edits.get(episodes.ids[index] ?? '');
    return edits?.keep || edits?.exclude;
  }).length;
  const step = (by: number, label: string, Icon: typeof ChevronUp) => (
    <ActionIcon
      variant="default"
      size={30}
      aria-label={label}
      title={label}
      disabled={!neighbour(by)}
      onClick={() => open(neighbour(by))}
      {...KEEPS_FOCUS}
    >
      <Icon size={16} />
    </ActionIcon>
  );
  const toolbar = (
    <Group justify="space-between" gap={6} flex={1} miw={0}>
      <Group gap={6}>
        <Button component={Link} to={galleryUrl} size="xs" variant="default" leftSection={<LayoutGrid size={14} />}>
          Gallery
        </Button>
        {step(-1, 'Previous episode', ChevronUp)}
        {step(1, 'Next episode', ChevronDown)}
        <Text size="sm" ml={4} role="status" aria-label="Place">
          {place < 0 ? 'Outside the filter' : `${formatInteger(place + 1)} of ${formatInteger(order.length)}`}
          <Text span inherit c="dimmed">
            {' · '}
            {reviewed === order.length
              ? 'all reviewed: pin a version to train on them'
              : `${formatInteger(reviewed)} reviewed`}
          </Text>
        </Text>
      </Group>
      {mayEdit && <SaveStatus queue={queue} onUndo={undo} onRedo={redo} />}
    </Group>
  );
  return (
    <EpisodeView
      key={episode.id}
      curation={curation}
      episode={episode}
      startFrame={
        parseInteger(parameters.get('frame')) ??
        (findingStart === undefined ? undefined : orderAt(episode, findingStart))
      }
      transport={transport}
      onTransport={setTransport}
      toolbar={toolbar}
      bindings={bindings}
      onOpen={open}
      onDone={() => open(neighbour(1))}
    />
  );
}

function usePreload({ rows, episodes }: Curation, index: number | undefined, stride: number) {
  const queries = useQueryClient();
  useEffect(() => {
    if (index === undefined) {
      return;
    }
    const next = episodes.at(index);
    const loading = new AbortController();
    const timer = setTimeout(() => {
      queries.query(signalsQuery(rows.id, next)).catch(() => undefined);
      camerasOf(rows).forEach(({ name }) => new Reel(rows.id, name, next).preload(stride, loading.signal));
    }, PRELOAD_AFTER_MS);
    return () => {
      clearTimeout(timer);
      loading.abort();
    };
  }, [queries, rows, episodes, index, stride]);
}
