import { Text } from '@mantine/core';
import { useMemo } from 'react';
import { formatValue } from '@/lib/format';
import classes from './samples.module.css';
import { SignalChart } from './SignalChart';
import { dimensionColor, nearest, type Signal } from './signals';
import { TrackCard } from './TrackCard';

/** More lines than this, as in an embedding, show nothing and are slow. */
const MOST_DIMENSIONS = 64;

interface Props {
  signal: Signal;
  playhead: number;
  onSeek: (offset: number) => void;
}

export function SignalCard({ signal, playhead, onSeek }: Props) {
  const shown = useMemo(() => ({ ...signal, dimensions: signal.dimensions.slice(0, MOST_DIMENSIONS) }), [signal]);
  const position = nearest(signal.offsets, playhead);
  const isPlotted = signal.offsets.length > 1;
  return (
    <TrackCard track={signal} position={position}>
      {isPlotted && <SignalChart signal={shown} playhead={signal.offsets[position] ?? 0} onSeek={onSeek} />}
      <dl className={classes.values} tabIndex={0} aria-label={`Values of ${signal.name}`}>
        {shown.dimensions.map((name, dimension) => (
          <div key={dimension}>
            <dt title={name}>
              {isPlotted && <span className={classes.swatch} style={{ background: dimensionColor(dimension) }} />}
              {name}
            </dt>
            <dd>{formatValue(signal.values[position]?.[dimension])}</dd>
          </div>
        ))}
      </dl>
      {signal.dimensions.length > MOST_DIMENSIONS && (
        <Text size="xs" c="dimmed">
          The first {MOST_DIMENSIONS} of {signal.dimensions.length} dimensions. A batch has them all.
        </Text>
      )}
    </TrackCard>
  );
}
