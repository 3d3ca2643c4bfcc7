import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { api, body, type Schemas } from '@/api/client';
import { camerasOf, type Version } from '@/api/versions';
import { Loaded } from '@/components/Loaded';
import { formatCount } from '@/lib/format';
import { withParameters } from '@/lib/url';
import { useEpisodes } from './api';
import { Caption, Scrubber } from './EpisodeCard';
import { Episodes, formatLength } from './Episodes';
import classes from './gallery.module.css';
import { useCardLayout, VirtualGrid } from './VirtualGrid';

type Table = Schemas['Table'];

const KEYS = ['episode_index', 'frame_index'];

export function hasEpisodes({ columns, row_ids, rows }: Table) {
  return row_ids && rows > 0 && KEYS.every((key) => columns.some(({ name }) => name === key));
}

/** The episodes of a table, before any dataset is defined on it. Each card leads to its rows. */
export function TableEpisodes({ table }: { table: Table }) {
  const rows = useQuery({
    queryKey: ['tables', table.name, 'episodes', table.snapshot],
    queryFn: ({ signal }) => {
      const shown = table.columns.filter(({ name, content }) => content !== 'value' || name === 'task');
      const spec = { query: { table: table.name }, columns: shown.map(({ name }) => name), gaps: 'ignore' as const };
      return body(api.POST('/api/v1/previews', { body: { kind: 'windows', spec }, signal }));
    },
  });
  const episodes = useEpisodes(rows.data?.id);
  return (
    <Loaded query={rows} what="the episodes">
      {(version) => (
        <Loaded query={episodes} what="the episodes">
          {(loaded) => <Cards version={version} episodes={loaded} fps={table.fps ?? undefined} />}
        </Loaded>
      )}
    </Loaded>
  );
}

function Cards({ version, episodes, fps }: { version: Version; episodes: Episodes; fps: number | undefined }) {
  const [camera] = camerasOf(version);
  const { ref, ...layout } = useCardLayout(camera, 64);
  return (
    <Stack ref={ref} gap="xs" h="max(420px, 100dvh - 240px)">
      <Text size="sm" fw={600}>
        {formatCount(episodes.ids.length, 'episode')}
      </Text>
      {layout.rowHeight > 0 && (
        <VirtualGrid label="Episodes" count={episodes.ids.length} cursor={0} {...layout}>
          {(index) => {
            const episode = episodes.at(index);
            return (
              <div key={index} role="listitem" className={classes.card}>
                <Link to={withParameters('', { where: `episode_index = ${episode.id.replaceAll('"', "'")}` })}>
                  {camera && <Scrubber version={version.id} camera={camera} episode={episode} />}
                  <Caption
                    name={episode.name}
                    figure={formatLength(episode.rows, fps)}
                    label={episodes.storedLabel(index)}
                  />
                </Link>
              </div>
            );
          }}
        </VirtualGrid>
      )}
    </Stack>
  );
}
