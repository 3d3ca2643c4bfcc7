import { Group, RangeSlider, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Bins } from '@/lib/bins';
import { formatInteger, formatValue } from '@/lib/format';
import { shareAcross } from '@/lib/numbers';
import classes from './charts.module.css';

/** A range that includes its start and excludes its end. */
export type Interval = [number, number];

interface Props {
  label: string;
  bins: Bins;
  height: number;
  range?: Interval;
  /** If given, the user can drag across the bars to select a range. */
  onChange?: (range: Interval | undefined) => void;
}

export function Histogram({ label, bins: { edges, counts }, height, range, onChange }: Props) {
  // The range being dragged, as indices of bin edges.
  const [moving, setMoving] = useState<Interval>();
  const [pressedBin, setPressedBin] = useState<number>();
  const edgeNear = (value: number) => Math.min(counts.length, edges.filter((edge) => edge < value).length);
  const [from, to] = moving ?? (range ? [edgeNear(range[0]), edgeNear(range[1])] : [0, counts.length]);
  const tallest = Math.max(...counts);

  function commit([first, end]: Interval) {
    setMoving(undefined);
    setPressedBin(undefined);
    onChange?.(first === 0 && end === counts.length ? undefined : [edges[first] ?? 0, edges[end] ?? 0]);
  }

  function brush({ currentTarget, clientX }: { currentTarget: Element; clientX: number }, start?: number) {
    const bin = Math.min(counts.length - 1, Math.floor(shareAcross(currentTarget, clientX) * counts.length));
    setPressedBin(start ?? bin);
    setMoving([Math.min(bin, start ?? bin), Math.max(bin, start ?? bin) + 1]);
  }

  return (
    <Stack gap={2}>
      <div
        role="img"
        aria-label={`Histogram of ${label}`}
        className={classes.bars}
        style={{ height, cursor: onChange && 'crosshair', marginInline: onChange && 3 }}
        onPointerDown={(event) => {
          if (onChange) {
            event.currentTarget.setPointerCapture(event.pointerId);
            brush(event);
          }
        }}
        onPointerMove={(event) => pressedBin !== undefined && brush(event, pressedBin)}
        onLostPointerCapture={() => moving && commit(moving)}
      >
        {counts.map((count, bin) => (
          <div
            key={bin}
            data-outside={bin < from || bin >= to}
            title={`${formatInteger(count)} from ${formatValue(edges[bin])} to under ${formatValue(edges[bin + 1])}`}
            style={{ height: count && Math.max(2, (height * count) / tallest) }}
          />
        ))}
      </div>
      {onChange && (
        <RangeSlider
          size={3}
          thumbSize={12}
          label={null}
          max={counts.length}
          minRange={1}
          thumbFromLabel={`Lowest ${label}`}
          thumbToLabel={`Highest ${label}`}
          value={[from, to]}
          onChange={setMoving}
          onChangeEnd={commit}
        />
      )}
      <Group justify="space-between">
        {[from, to].map((edge, side) => (
          <Text key={side} size="xs" c="dimmed">
            {formatValue(edges[edge])}
          </Text>
        ))}
      </Group>
    </Stack>
  );
}
