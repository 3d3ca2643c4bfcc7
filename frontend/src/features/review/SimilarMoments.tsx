import { Group, Modal, NativeSelect, SimpleGrid, Stack, Text, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import { useStartedJob } from '@/api/jobs';
import { useMay } from '@/api/session';
import { camerasOf, pictureUrl } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Computed } from '@/components/JobProgress';
import { Loaded } from '@/components/Loaded';
import { formatInstant, formatValue } from '@/lib/format';
import { groupId } from '@/lib/groups';
import { valueAt } from '@/lib/json';
import { orderAt } from '@/lib/orders';
import { startSearchIndex, useSimilarRows } from './api';
import type { Curation } from './Curating';
import { EditBadges } from './EditBadges';
import type { Episode } from './Episodes';
import type { FrameNames } from './frameNames';

const MOST_SHOWN = 12;
/** With more frames than this, decoding them all is slow enough to need a job with progress and a cancel button. */
const MOST_FRAMES_AT_ONCE = 5000;

interface Props {
  curation: Curation;
  episode: Episode;
  position: number;
  names: FrameNames;
  onOpen: (episode: Episode, frame: number) => void;
  onClose: () => void;
}

export function SimilarMoments(props: Props) {
  const { curation, episode, position, names, onClose } = props;
  const mayIndex = useMay()('trainer');
  const cameras = camerasOf(curation.rows).map(({ name }) => name);
  const vectors = curation.rows.columns.filter(
    ({ role, shape }) => role === 'tensor' && shape.some((length) => length > 1),
  );
  const columns = [...cameras, ...vectors.map(({ name }) => name)];
  const [column, setColumn] = useState(columns[0]);
  return (
    <Modal
      opened
      onClose={onClose}
      size={900}
      title={`Moments like ${names.long(orderAt(episode, position))} of ${episode.name}`}
    >
      {column === undefined ? (
        <Empty title="Nothing to compare by">Search needs a camera, or a column of vectors with a fixed length.</Empty>
      ) : (
        <Stack mih={320}>
          <NativeSelect
            label="Compare by"
            maw={340}
            data={columns}
            value={column}
            onChange={(event) => setColumn(event.target.value)}
          />
          {curation.episodes.ids.length === 1 ? (
            <NoOthers />
          ) : mayIndex && cameras.includes(column) && curation.rows.num_samples > MOST_FRAMES_AT_ONCE ? (
            <IndexedHits {...props} column={column} />
          ) : (
            <Hits {...props} column={column} />
          )}
        </Stack>
      )}
    </Modal>
  );
}

function NoOthers() {
  return <Empty title="No other episodes">Append more recordings to the table to compare with.</Empty>;
}

function IndexedHits(props: Props & { column: string }) {
  const { id } = props.curation.rows;
  const started = useStartedJob(['search-index', id, props.column], () => startSearchIndex(id, props.column));
  return (
    <Computed started={started} what="the camera's signatures">
      {() => <Hits {...props} />}
    </Computed>
  );
}

function otherEpisodes(groupKeys: string[], key: unknown) {
  const literal = (value: unknown) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));
  return [key]
    .flat()
    .map((value, part) => `"${(groupKeys[part] ?? '').replaceAll('"', '""')}" <> ${literal(value)}`)
    .join(' OR ');
}

function Hits({
  curation: { rows, episodes, editsOf },
  episode,
  position,
  column,
  onOpen,
}: Props & { column: string }) {
  const keys = rows.columns.filter(({ role }) => role === 'key').map(({ name }) => name);
  const groupKeys = keys.slice(0, -1);
  const query = useSimilarRows(rows.id, column, episode.firstRow + position, otherEpisodes(groupKeys, episode.key));
  const cameras = camerasOf(rows);
  const camera = cameras.find(({ name }) => name === column) ?? cameras[0];
  const best = new Map<string, { row: number; distance: number; time: unknown }>();
  for (const hit of query.data?.hits ?? []) {
    const id = groupId(groupKeys.map((name) => valueAt(hit.keys, [name])));
    if (!best.has(id) && best.size < MOST_SHOWN) {
      best.set(id, { row: hit.row, distance: hit.distance, time: valueAt(hit.keys, keys.slice(-1)) });
    }
  }
  const moments = [...best].flatMap(([id, hit]) =>
    [episodes.find(id) ?? []]
      .flat()
      .map((other) => ({ other, frame: orderAt(other, hit.row - other.firstRow), ...hit })),
  );
  return (
    <Loaded query={query} what="the nearest moments">
      {({ isExact }) =>
        moments.length === 0 ? (
          <NoOthers />
        ) : (
          <>
            {!isExact && (
              <Text size="xs" c="dimmed">
                This search is approximate: it used an index, and may have missed a nearer moment.
              </Text>
            )}
            <SimpleGrid
              cols={{ base: 2, sm: 4 }}
              spacing="sm"
              role="group"
              aria-label="The nearest moment of each other episode"
            >
              {moments.map(({ other, row, frame, time, distance }) => (
                <UnstyledButton key={other.id} onClick={() => onOpen(other, frame)}>
                  {camera && (
                    <img
                      alt=""
                      src={pictureUrl(rows.id, camera.name, row, 240)}
                      style={{ width: '100%', aspectRatio: camera.aspect, display: 'block' }}
                    />
                  )}
                  <Text size="sm" fw={600} truncate td={editsOf(other).exclude ? 'line-through' : undefined}>
                    {other.name}, {valueAt(rows.spec, ['freq']) === undefined ? `frame ${frame}` : formatInstant(time)}
                  </Text>
                  <Group gap={4} mih={20}>
                    <Text size="xs" c="dimmed">
                      distance {formatValue(+distance.toPrecision(3))}
                    </Text>
                    <EditBadges edits={editsOf(other)} />
                  </Group>
                </UnstyledButton>
              ))}
            </SimpleGrid>
          </>
        )
      }
    </Loaded>
  );
}
