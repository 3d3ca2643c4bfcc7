import { Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { camerasOf, useRobot, type Version } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { orderAt } from '@/lib/orders';
import { signalsQuery, useEpisodes } from './api';
import { UNEDITED } from './edits/edits';
import { formatLength, type Episode, type Episodes } from './Episodes';
import { frameNames } from './frameNames';
import { Cameras, PlayButton } from './playback/Cameras';
import { Playhead, usePlayback } from './playback/Playhead';
import { Reel } from './playback/Reel';
import classes from './player.module.css';
import { AtPlayhead, SignalPlots } from './SignalPlots';
import { Timeline } from './Timeline';
import type { Stretch } from './trims';

/** Where the viewer is. It outlasts a change of the rows, so that the same moment can be compared before and after. */
class Place {
  share = 0;

  follow(playhead: Playhead, rows: number) {
    return playhead.subscribe(() => (this.share = playhead.position() / rows));
  }
}

/** Plays a version's rows, and edits nothing. The last rows stay on screen until those of another version arrive. */
export function RowPlayer({ version }: { version: Version }) {
  const query = useEpisodes(version.id);
  const [shown, setShown] = useState<{ version: Version; episodes: Episodes }>();
  if (query.data && (query.data !== shown?.episodes || version !== shown.version)) {
    setShown({ version, episodes: query.data });
  }
  return (
    <Loaded query={{ data: shown, error: query.error, refetch: query.refetch }} what="the rows">
      {(loaded) =>
        loaded.episodes.ids.length === 0 ? <Empty title="No rows">Loosen the filter.</Empty> : <Chooser {...loaded} />
      }
    </Loaded>
  );
}

function Chooser({ version, episodes }: { version: Version; episodes: Episodes }) {
  const [id, setId] = useState<string | null>(null);
  const [place] = useState(() => new Place());
  const [isPlaying, setPlaying] = useState(false);
  const episode = useMemo(() => episodes.find(id) ?? episodes.at(0), [episodes, id]);
  const fps = useRobot(version.id).data?.fps ?? undefined;
  return (
    <Stack gap="xs">
      {episodes.ids.length > 1 && (
        <NativeSelect
          size="xs"
          w={240}
          aria-label="Episode"
          data={episodes.ids.map((value, index) => {
            const { name, rows } = episodes.at(index);
            return { value, label: `${name}, ${formatLength(rows, fps)}` };
          })}
          value={episode.id}
          onChange={(event) => setId(event.target.value)}
        />
      )}
      <Playing key={version.id + episode.id} {...{ version, episode, place, isPlaying, setPlaying }} />
    </Stack>
  );
}

interface PlayingProps {
  version: Version;
  episode: Episode;
  place: Place;
  isPlaying: boolean;
  setPlaying: (isPlaying: boolean) => void;
}

function Playing({ version, episode, place, isPlaying, setPlaying }: PlayingProps) {
  const { rows } = episode;
  const cameras = camerasOf(version);
  const robot = useRobot(version.id).data;
  const [playhead] = useState(() => new Playhead(rows, Math.round(place.share * rows)));
  const [reels] = useState(() => cameras.map(({ name }) => new Reel(version.id, name, episode)));
  const signals = useQuery(signalsQuery(version.id, episode));
  const names = useMemo(() => frameNames(version, episode, signals.data), [version, episode, signals.data]);
  useEffect(() => place.follow(playhead, rows), [place, playhead, rows]);
  usePlayback(playhead, reels, robot?.fps, 1, isPlaying);

  const kept: Stretch = [0, rows - 1];
  function onSeek(position: number) {
    playhead.seek(position);
    setPlaying(false);
  }
  return (
    <>
      <Paper p="xs" className={classes.compact}>
        <Cameras cameras={cameras} reels={reels} playhead={playhead} stride={1} />
        <Group gap={6} wrap="nowrap" align="start">
          <PlayButton isPlaying={isPlaying} onClick={() => setPlaying(!isPlaying)} />
          <Timeline {...{ episode, playhead, kept, onSeek }} onTrim={undefined} />
          <Text size="xs" role="timer" aria-label="Frame" className={classes.counter}>
            <AtPlayhead playhead={playhead}>
              {(position) => `${orderAt(episode, position)} / ${orderAt(episode, rows - 1)}`}
            </AtPlayhead>
          </Text>
        </Group>
      </Paper>
      <Loaded query={signals} what="the signals">
        {(loaded) => (
          <SignalPlots
            curation={{ rows: version, features: robot?.features, editsOf: () => UNEDITED, added: {} }}
            signals={loaded}
            {...{ episode, names, playhead, kept, onSeek }}
          />
        )}
      </Loaded>
    </>
  );
}
