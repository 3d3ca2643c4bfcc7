import { Group, Paper, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useMemo } from 'react';
import { camerasOf, pictureUrl } from '@/api/versions';
import { TextLink } from '@/components/TextLink';
import { formatInteger, formatOffset, shortColumnName } from '@/lib/format';
import { groupLabel } from '@/lib/groups';
import { links } from '@/lib/links';
import { clamp, percent, shareAcross } from '@/lib/numbers';
import { orderAt } from '@/lib/orders';
import { anchorPositions, fatesOf, runsOf, type Fate, type GroupAnchors } from './anchors';
import type { SampleSource } from './api';
import { nearest } from './signals';
import classes from './timeline.module.css';

const FATES: Fate[] = ['whole', 'padded', 'dropped'];
const FILM_HEIGHT = 48;
/** No screen is wide enough to show more marks than this. */
const MOST_MARKS = 1000;

interface Props {
  source: SampleSource;
  group: GroupAnchors;
  sample: number;
  onChoose: (sample: number) => void;
}

/** Draws a group's rows, marking which are anchors, padded or dropped. Below them it draws one sample's windows. */
export function WindowTimeline({ source, group, sample, onChoose }: Props) {
  const { tracks, reach } = useMemo(() => tracksOf(source), [source]);
  const positions = useMemo(() => anchorPositions(group), [group]);
  const fates = useMemo(
    () => fatesOf(group.rows, positions, [reach[0] + group.context_rows, reach[1]]),
    [group, positions, reach],
  );
  const anchor = positions[sample - group.first_sample] ?? 0;
  const [windowStart, windowEnd] = [Math.max(0, anchor + reach[0]), Math.min(group.rows, anchor + reach[1] + 1)];
  const label = groupLabel(group.group);
  return (
    <Paper p="xs" component="figure" m={0} aria-label="Window" className={classes.timeline}>
      <Text size="xs" fw={600} truncate>
        {source.dataset ? (
          <TextLink to={links.episode(source.dataset, group.group, orderAt(group, anchor), source.id)}>
            {label}
          </TextLink>
        ) : (
          label
        )}
      </Text>
      <Group gap="md" role="status" aria-label="Rows of this group">
        {FATES.map((fate) => (
          <Text key={fate} size="xs" c="dimmed">
            <span className={classes.key} data-fate={fate} />
            {formatInteger(fates.filter((each) => each === fate).length)} {fate}
          </Text>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {formatInteger(group.rows)} rows. Click to move the anchor.
      </Text>
      <div
        className={classes.group}
        onClick={({ currentTarget, clientX }) =>
          onChoose(group.first_sample + nearest(positions, shareAcross(currentTarget, clientX) * group.rows - 0.5))
        }
      >
        <Film source={source} group={group} />
        <Band cells={fates} />
        <div
          className={classes.window}
          style={{ left: percent(windowStart, group.rows), width: percent(windowEnd - windowStart, group.rows) }}
        />
      </div>
      <Offsets
        tracks={tracks}
        reach={reach}
        isInside={(offset) => anchor + offset >= -group.context_rows && anchor + offset < group.rows}
      />
    </Paper>
  );
}

/** Columns with the same offsets share a track. */
function tracksOf({ columns }: SampleSource) {
  const tracks = new Map<string, { names: string[]; offsets: number[] }>();
  const reach: [number, number] = [0, 0];
  for (const { name, role, offsets } of columns) {
    if (offsets && role !== 'mask') {
      const track = tracks.get(offsets.join()) ?? { names: [], offsets };
      tracks.set(offsets.join(), { ...track, names: [...track.names, name] });
      reach[0] = offsets.reduce((a, b) => Math.min(a, b), reach[0]);
      reach[1] = offsets.reduce((a, b) => Math.max(a, b), reach[1]);
    }
  }
  return { tracks: [...tracks.values()], reach };
}

function Offsets({ tracks, reach, isInside }: ReturnType<typeof tracksOf> & { isInside: (offset: number) => boolean }) {
  const margin = Math.max(1, Math.ceil((12 - reach[1] + reach[0]) / 2), Math.round((reach[1] - reach[0]) / 25));
  const first = reach[0] - margin;
  const span = reach[1] + margin + 1 - first;
  const cell = (offset: number) => ({ left: percent(offset - first, span), width: percent(1, span) });
  const ticks = [...new Set([0, ...reach])].filter((offset) => offset === 0 || Math.abs(offset) / span > 0.1);
  return (
    <>
      {tracks.map(({ names, offsets }) => (
        <div key={names[0]} className={classes.track}>
          <Text size="xs" lineClamp={3} title={names.join('\n')} style={{ overflowWrap: 'anywhere' }}>
            {names.map(shortColumnName).join(', ')}
          </Text>
          <div className={classes.offsets} role="img" aria-label={`Offsets drawn for ${names.join(', ')}`}>
            <div className={classes.anchor} style={cell(0)} />
            {thinned([...new Set(offsets)]).map((offset) => (
              <div key={offset} data-fate={isInside(offset) ? 'whole' : 'padded'} style={cell(offset)} />
            ))}
          </div>
        </div>
      ))}
      <div />
      <div className={classes.ticks}>
        {ticks.map((offset) => (
          <span key={offset} style={{ left: percent(offset + 0.5 - first, span) }}>
            {offset === 0 ? 'anchor' : formatOffset(offset)}
          </span>
        ))}
      </div>
    </>
  );
}

function thinned<T>(items: T[]) {
  const every = Math.ceil(items.length / MOST_MARKS);
  return items.filter((_item, position) => position % every === 0);
}

function Band({ cells }: { cells: Fate[] }) {
  return (
    <div className={classes.band}>
      {thinned(runsOf(cells).filter(({ value }) => value !== 'dropped')).map(({ value, start, end }) => (
        <div
          key={start}
          data-fate={value}
          style={{ left: percent(start, cells.length), width: percent(end - start, cells.length) }}
        />
      ))}
    </div>
  );
}

function Film({ source, group }: { source: SampleSource; group: GroupAnchors }) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const camera = camerasOf(source)[0];
  if (!camera) {
    return null;
  }
  const count = clamp(Math.floor(width / (FILM_HEIGHT * camera.aspect)), 0, 24);
  return (
    <div ref={ref} className={classes.film} style={{ height: FILM_HEIGHT }}>
      {Array.from({ length: count }, (_, nth) => {
        const row = group.first_row + Math.floor(((nth + 0.5) * group.rows) / count);
        return <img key={nth} alt="" src={pictureUrl(source.id, camera.name, row, 2 * FILM_HEIGHT)} />;
      })}
    </div>
  );
}
