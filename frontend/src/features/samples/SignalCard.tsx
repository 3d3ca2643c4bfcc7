import { Text } from '@mantine/core';
import { useMemo, useState } from 'react';
import { Legend } from '@/components/Legend';
import { ChartPlayhead, ChartSpan, LineChart } from '@/components/LineChart';
import { formatOffset, formatValue } from '@/lib/format';
import { nearest, paddedSpans, type Signal } from './signals';
import { TrackCard } from './TrackCard';

/** More lines than this, as in an embedding, show nothing and are slow. */
const MOST_DIMENSIONS = 64;

interface Props {
  signal: Signal;
  playhead: number;
  onSeek: (offset: number) => void;
}

export function SignalCard({ signal, playhead, onSeek }: Props) {
  const [only, setOnly] = useState<number>();
  const { name, offsets, dimensions, values } = signal;
  const lines = useMemo(
    () => dimensions.slice(0, MOST_DIMENSIONS).map((_name, dimension) => values.map((step) => step[dimension] ?? null)),
    [dimensions, values],
  );
  const position = nearest(offsets, playhead);
  const isPlotted = offsets.length > 1;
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
          {paddedSpans(signal).map(([from, to]) => (
            <ChartSpan key={from} x={offsets} from={from} to={to} color="var(--mark-padding)" />
          ))}
          <ChartPlayhead x={offsets} at={offsets[position] ?? 0} />
        </LineChart>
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
