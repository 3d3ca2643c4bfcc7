import { Stack, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { Empty } from '@/components/Empty';
import { Facts } from '@/components/Facts';
import { Loaded } from '@/components/Loaded';
import { formatValue } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import { useIntegerParameter } from '@/lib/url';
import { useSample, useSampleIndex, type OutputField, type SampleSource } from './api';
import { CameraCard } from './CameraCard';
import classes from './samples.module.css';
import { SampleStepper } from './SampleStepper';
import { SignalCard } from './SignalCard';
import { formatOffset, nearest, type Track } from './signals';
import { tracksOf, type DimensionNames } from './tracks';

interface Props {
  source: SampleSource;
  dimensionNames: DimensionNames;
}

export function SampleViewer(props: Props) {
  return props.source.num_samples === 0 ? (
    <Empty title="No samples">Loosen the filters, shorten the windows, or pad at the boundary.</Empty>
  ) : (
    <Samples {...props} />
  );
}

function Samples({ source, dimensionNames }: Props) {
  const [index, setIndex] = useSampleIndex(source.num_samples);
  const sample = useSample(source, index);
  return (
    <Stack gap="sm">
      <SampleStepper index={index} count={source.num_samples} onChange={setIndex} />
      <Loaded query={sample} what="the sample">
        {({ columns, row }) => <Sample columns={columns} row={row} dimensionNames={dimensionNames} />}
      </Loaded>
    </Stack>
  );
}

function Sample({
  columns,
  row,
  dimensionNames,
}: {
  columns: OutputField[];
  row: JsonObject;
  dimensionNames: DimensionNames;
}) {
  // Cameras and charts share this playhead.
  const [playhead, seek] = useIntegerParameter('offset');
  const { keys, cameras, signals, plain } = useMemo(
    () => tracksOf(columns, row, dimensionNames),
    [columns, row, dimensionNames],
  );
  const facts = [
    ...keys.map(({ name, value }) => [name, formatValue(value)] as const),
    ...plain.map((track) => [track.name, <PlainValue track={track} playhead={playhead} />] as const),
  ];
  return (
    <>
      <Facts facts={Object.fromEntries<ReactNode>(facts)} />
      {cameras.length > 0 && (
        <div className={classes.cameras}>
          {cameras.map((camera) => (
            <CameraCard key={camera.name} camera={camera} playhead={playhead} onSeek={seek} />
          ))}
        </div>
      )}
      <div className={classes.charts}>
        {signals.map((signal) => (
          <SignalCard key={signal.name} signal={signal} playhead={playhead} onSeek={seek} />
        ))}
      </div>
    </>
  );
}

const LONGEST_VALUE = 300;

function PlainValue({ track: { offsets, values, padded }, playhead }: { track: Track<unknown>; playhead: number }) {
  const position = nearest(offsets, playhead);
  const offset = offsets[position] ?? 0;
  const text = formatValue(values[position]);
  return (
    <span style={{ overflowWrap: 'anywhere' }}>
      {text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}
      {(offset !== 0 || offsets.length > 1) && (
        <Text span size="xs" c={padded[position] ? 'var(--text-padding)' : 'dimmed'}>
          {` at ${formatOffset(offset)}${padded[position] ? ', padding' : ''}`}
        </Text>
      )}
    </span>
  );
}
