import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { camerasOf } from '@/api/versions';
import { KeyHelp } from '@/components/KeyHelp';
import { Loaded } from '@/components/Loaded';
import { sameJson } from '@/lib/json';
import { KEEPS_FOCUS, type KeyBinding } from '@/lib/keys';
import { clamp } from '@/lib/numbers';
import { orderAt, positionFrom } from '@/lib/orders';
import { parseInteger, useQueryParameters } from '@/lib/url';
import { Lanes } from './annotations/Lanes';
import { useAnnotations } from './annotations/useAnnotations';
import { signalsQuery } from './api';
import type { Curation } from './Curating';
import { EditDialog, type Question } from './EditDialogs';
import { EpisodePanel } from './EpisodePanel';
import { suggestedTrim, type Episode } from './Episodes';
import { frameNames } from './frameNames';
import { Cameras, PlayButton } from './playback/Cameras';
import { Playhead, usePlayback } from './playback/Playhead';
import { Reel } from './playback/Reel';
import classes from './player.module.css';
import { AtPlayhead, SignalPlots } from './SignalPlots';
import { SimilarMoments } from './SimilarMoments';
import { Timeline } from './Timeline';
import { hasExactOrders, stretchOf, trimOf, type Stretch } from './trims';

const TOP_SPEED = 8;
const URL_SETTLE_MS = 250;

interface Transport {
  isPlaying: boolean;
  speed: number;
}

interface Props {
  curation: Curation;
  episode: Episode;
  startFrame: number | undefined;
  transport: Transport;
  onTransport: (transport: Transport) => void;
  toolbar: ReactNode;
  /** The key bindings that move to other episodes. */
  bindings: KeyBinding[];
  /** With `isStep`, the browser's Back button returns to where the user was. */
  onOpen: (episode: Episode, frame: number, isStep?: boolean) => void;
  /** Called once the user has kept or excluded the episode. */
  onDone: () => void;
}

export function EpisodeView(props: Props) {
  const { curation, episode, transport, onTransport, onOpen, onDone } = props;
  const { isPlaying, speed } = transport;
  const { rows, first } = episode;
  const frameAt = (position: number) => orderAt(episode, position);
  const mayCut = curation.mayEdit && hasExactOrders(episode);
  const edits = curation.editsOf(episode);
  const kept = stretchOf(episode, edits.trim);
  const cameras = camerasOf(curation.rows);
  const [playhead] = useState(
    () => new Playhead(rows, props.startFrame === undefined ? kept[0] : positionFrom(episode, props.startFrame)),
  );
  const [reels] = useState(() => cameras.map(({ name }) => new Reel(curation.rows.id, name, episode)));
  const [question, setQuestion] = useState<Question>();
  const [parameters, change] = useQueryParameters();
  const comparedPosition = parseInteger(parameters.get('similar'));
  const signals = useQuery(signalsQuery(curation.rows.id, episode));
  const names = useMemo(() => frameNames(curation.rows, episode, signals.data), [curation.rows, episode, signals.data]);
  const time = parameters.get('at');
  const startAtTime = useEffectEvent((position: number) => {
    playhead.seek(position);
    onOpen(episode, frameAt(position));
  });
  const timePosition = time === null ? undefined : names.positionOf?.(time);
  useEffect(() => {
    if (timePosition !== undefined) {
      startAtTime(timePosition);
    }
  }, [timePosition]);
  const annotations = useAnnotations(curation, episode, playhead, names);
  const isRunning = isPlaying && !question && !annotations.dialog && comparedPosition === undefined;
  usePlayback(playhead, reels, curation.fps, speed, isRunning);
  useFrameInUrl(
    playhead,
    isPlaying || time !== null,
    (position) => frameAt(position) !== (props.startFrame ?? first) && onOpen(episode, frameAt(position)),
  );

  function seek(position: number) {
    playhead.seek(position);
    if (isPlaying) {
      onTransport({ isPlaying: false, speed });
    }
  }

  function trim(stretch: Stretch) {
    if (mayCut && !sameJson(stretch, kept)) {
      curation.trim(episode, trimOf(episode, stretch));
    }
  }

  function keep() {
    curation.keep([episode]);
    onDone();
  }

  const here = playhead.position;
  const suggested = suggestedTrim(episode);
  const togglePlay = () => onTransport({ isPlaying: !isPlaying, speed });
  const changeSpeed = () => onTransport({ isPlaying, speed: speed === TOP_SPEED ? 1 : 2 * speed });
  const ask = (sort: Question['sort']) =>
    setQuestion({
      sort,
      targets: [episode],
      frame: mayCut ? { order: frameAt(here()), name: names.long(frameAt(here())) } : undefined,
    });
  const step = (frames: number) => (key: string) => seek(here() + (key.endsWith('Left') ? -frames : frames));
  const editing: KeyBinding[] = [
    { keys: ['k'], does: 'Keep, and go on', run: keep },
    { keys: ['x'], does: 'Exclude with a reason, and go on', run: () => ask('exclude') },
    { keys: ['i', '['], does: 'Trim: start here', run: () => trim([here(), here() > kept[1] ? rows - 1 : kept[1]]) },
    { keys: ['o', ']'], does: 'Trim: end here', run: () => trim([here() < kept[0] ? 0 : kept[0], here()]) },
    { keys: ['t'], does: 'Accept the suggested trim', run: () => suggested && trim(stretchOf(episode, suggested)) },
    { keys: ['Shift+t'], does: 'Remove the trim', run: () => trim([0, rows - 1]) },
    { keys: ['r'], does: 'Relabel', run: () => ask('relabel') },
    { keys: ['Shift+x'], does: 'Remove all edits', run: () => curation.reset([episode]) },
  ];
  const bindings: KeyBinding[] = [
    { keys: ['Space'], does: 'Play or pause', run: togglePlay },
    { keys: ['s'], does: 'Change the speed', run: changeSpeed },
    { keys: ['ArrowLeft', 'ArrowRight'], does: 'Step a frame', repeats: true, run: step(1) },
    { keys: ['Shift+ArrowLeft', 'Shift+ArrowRight'], does: 'Step ten frames', repeats: true, run: step(10) },
    { keys: ['Home', 'End'], does: 'First or last frame', run: (key) => seek(key === 'Home' ? 0 : rows) },
    {
      keys: ['f'],
      does: 'Find moments like this',
      run: () => change({ similar: String(here()), frame: String(frameAt(here())) }, true),
    },
    ...(curation.mayEdit ? editing : []),
    ...(mayCut ? annotations.bindings : []),
    ...props.bindings,
  ];

  return (
    <>
      <Group gap={6} wrap="nowrap" align="start">
        {props.toolbar}
        <KeyHelp bindings={bindings} />
      </Group>
      <div className={classes.player}>
        <Stack gap="xs" miw={0}>
          <Paper p="xs">
            <Cameras cameras={cameras} reels={reels} playhead={playhead} stride={isRunning ? speed : 1} />
            <Group gap={6} wrap="nowrap" align="start">
              <PlayButton isPlaying={isPlaying} title="Play or pause (Space)" onClick={togglePlay} />
              <Button
                variant="default"
                size="xs"
                px={0}
                w={36}
                title="Speed (S)"
                onClick={changeSpeed}
                {...KEEPS_FOCUS}
              >
                {speed}×
              </Button>
              <Timeline
                episode={episode}
                playhead={playhead}
                kept={kept}
                onSeek={seek}
                onTrim={mayCut ? trim : undefined}
                mark={annotations.mark}
              >
                <Lanes episode={episode} edits={edits} onSeek={seek} />
              </Timeline>
              <Text size="xs" role="timer" aria-label="Frame" className={classes.counter}>
                <AtPlayhead playhead={playhead}>
                  {(position) =>
                    names.positionOf
                      ? names.short(frameAt(position)).replace('T', '\n')
                      : `${names.short(frameAt(position))} / ${names.short(frameAt(rows - 1))}${curation.fps ? `\n${(position / curation.fps).toFixed(2)} s` : ''}`
                  }
                </AtPlayhead>
              </Text>
            </Group>
          </Paper>
          <Loaded query={signals} what="the signals">
            {(loaded) => (
              <SignalPlots
                curation={curation}
                episode={episode}
                signals={loaded}
                names={names}
                playhead={playhead}
                kept={kept}
                onSeek={seek}
              />
            )}
          </Loaded>
        </Stack>
        <EpisodePanel curation={curation} episode={episode} names={names} bindings={bindings} onSeek={seek} />
      </div>
      {annotations.dialog}
      {question && (
        <EditDialog
          curation={curation}
          question={question}
          onClose={(isAnswered) => {
            setQuestion(undefined);
            if (isAnswered && question.sort === 'exclude') {
              onDone();
            }
          }}
        />
      )}
      {comparedPosition !== undefined && (
        <SimilarMoments
          curation={curation}
          episode={episode}
          position={clamp(comparedPosition, 0, rows - 1)}
          names={names}
          onOpen={(other, frame) => {
            onTransport({ isPlaying: false, speed });
            onOpen(other, frame, true);
          }}
          onClose={() => change({ similar: '' })}
        />
      )}
    </>
  );
}

/** Reports the playhead's position only when it stops, because browsers limit how often the URL may change. */
function useFrameInUrl(playhead: Playhead, isPlaying: boolean, onRest: (position: number) => unknown) {
  const report = useEffectEvent(onRest);
  useEffect(() => {
    if (isPlaying) {
      return;
    }
    let timer: number | undefined;
    function restart() {
      clearTimeout(timer);
      timer = window.setTimeout(() => report(playhead.position()), URL_SETTLE_MS);
    }
    restart();
    const stop = playhead.subscribe(restart);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [playhead, isPlaying]);
}
