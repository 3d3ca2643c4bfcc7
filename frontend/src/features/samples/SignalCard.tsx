import { Group, Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { Legend } from '@/components/Legend';
import { ChartPlayhead, ChartSpan, LineChart } from '@/components/LineChart';
import { formatCount, formatOffset, formatValue } from '@/lib/format';
import { nearest, paddedSpans, type Signal } from './signals';
import { TrackCard } from './TrackCard';

/** A chart with more lines than this, as for an embedding, is unreadable and slow. */
const MOST_DIMENSIONS = 64;

interface Props {
  signal: Signal;
  /** Whether the steps before the anchor are context, and the others a target. */
  isForecast: boolean;
  playhead: number;
  onSeek: (offset: number) => void;
}

export function SignalCard({ signal, isForecast, playhead, onSeek }: Props) {
  const [only, setOnly] = useState<number>();
  const { name, offsets, dimensions, values } = signal;
  const lines = useMemo(
    () => dimensions.slice(0, MOST_DIMENSIONS).map((_name, dimension) => values.map((step) => step[dimension] ?? null)),
    [dimensions, values],
  );
  const position = nearest(offsets, playhead);
  const isPlotted = offsets.length > 1;
  const context = offsets.filter((offset) => offset < 0).length;
  const hasTarget = isForecast && context > 0 && context < offsets.length;
  return (
    <TrackCard track={signal} position={position}>
      {isPlotted && (
        <LineChart
          label={`Chart of ${name} by offset`}
          height={170}
          x={offsets}
          lines={lines}
          only={only}
          formatX={formatOffset}
          onSeek={(offset) => offset !== playhead && onSeek(offset)}
        >
          {hasTarget && (
            <ChartSpan x={offsets} from={-0.5} to={offsets.at(-1) ?? 0} color="var(--mantine-color-teal-6)" />
          )}
          {paddedSpans(signal).map(([from, to]) => (
            <ChartSpan key={from} x={offsets} from={from} to={to} color="var(--mark-padding)" />
          ))}
          <ChartPlayhead x={offsets} at={offsets[position] ?? 0} />
        </LineChart>
      )}
      {hasTarget && (
        <Group justify="space-between" pl={56} pr={14}>
          <Text size="xs" c="dimmed">
            Context, {formatCount(context, 'step')}
          </Text>
          <Text size="xs" c="var(--mantine-color-teal-light-color)">
            Target, {formatCount(offsets.length - context, 'step')} from the anchor on
          </Text>
        </Group>
      )}
      <Legend
        column={name}
        names={dimensions.slice(0, MOST_DIMENSIONS)}
        value={(dimension) => formatValue(values[position]?.[dimension])}
        only={only}
        onChoose={isPlotted ? setOnly : undefined}
      />
      {dimensions.length > MOST_DIMENSIONS && (
        <Text size="xs" c="dimmed">
          The first {MOST_DIMENSIONS} of {dimensions.length} dimensions. A batch has them all.
        </Text>
      )}
    </TrackCard>
  );
}
