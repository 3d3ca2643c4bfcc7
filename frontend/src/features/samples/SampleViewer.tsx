import { Stack, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { offers } from '@/api/kinds';
import { Empty } from '@/components/Empty';
import { Facts } from '@/components/Facts';
import { Loaded } from '@/components/Loaded';
import { formatExact, formatOffset } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import { useIntegerParameter } from '@/lib/url';
import {
  useOrigin,
  useSample,
  useSampleGroup,
  useSampleIndex,
  useServedFeatures,
  type OutputField,
  type SampleSource,
} from './api';
import { CameraCard } from './CameraCard';
import { Profile } from './Profile';
import classes from './samples.module.css';
import { SampleStepper } from './SampleStepper';
import { SignalCard } from './SignalCard';
import { nearest, type Track } from './signals';
import { TemporalSample } from './temporal/TemporalSample';
import { tokenizersOf } from './tokens';
import { tracksOf } from './tracks';
import { ValueCard } from './ValueCard';
import { WindowTimeline } from './WindowTimeline';

interface Props {
  source: SampleSource;
}

export function SampleViewer(props: Props) {
  return (
    <Stack gap="sm">
      <Profile source={props.source} />
      {props.source.num_samples === 0 ? (
        <Empty title="No samples">
          Loosen the filters{offers(props.source, 'row_index') && ', shorten the windows, or pad at the boundary'}.
        </Empty>
      ) : (
        <Samples {...props} />
      )}
    </Stack>
  );
}

function Samples({ source }: Props) {
  const [index, setIndex] = useSampleIndex(source.num_samples);
  const sample = useSample(source, index);
  const origin = useOrigin(source, index);
  const group = useSampleGroup(origin.version, index - origin.first).data;
  const shown = useOrigin(source, sample.data?.index ?? index);
  const features = useServedFeatures(source, shown);
  return (
    <Stack gap="sm">
      <SampleStepper index={index} count={source.num_samples} onChange={setIndex} />
      {group && offers(origin.version, 'row_index') && (
        <WindowTimeline {...group} onChoose={(own) => setIndex(origin.first + own)} />
      )}
      <Loaded query={sample} what="the sample">
        {({ columns, row }) =>
          'anchor_time' in row && offers(shown.version, 'point_in_time') ? (
            <TemporalSample spec={shown.version.spec} row={row} />
          ) : (
            <Sample
              columns={columns}
              row={row}
              features={features}
              tokenizers={tokenizersOf(shown.version.spec, shown.renames)}
            />
          )
        }
      </Loaded>
    </Stack>
  );
}

interface SampleProps {
  columns: OutputField[];
  row: JsonObject;
  features: unknown;
  tokenizers: Map<string, string>;
}

function Sample({ columns, row, features, tokenizers }: SampleProps) {
  // Cameras and charts share this playhead.
  const [playhead, seek] = useIntegerParameter('offset');
  const { keys, long, cameras, signals, plain } = useMemo(
    () => tracksOf(columns, row, features),
    [columns, row, features],
  );
  const tokens = columns.filter(({ name }) => tokenizers.has(name));
  const facts = [
    ...keys.filter(({ name }) => !tokenizers.has(name)).map(({ name, value }) => [name, formatExact(value)] as const),
    ...plain.map((track) => [track.name, <PlainValue track={track} playhead={playhead} />] as const),
  ];
  return (
    <>
      {facts.length > 0 && <Facts facts={Object.fromEntries<ReactNode>(facts)} />}
      {cameras.length > 0 && (
        <div className={classes.cameras}>
          {cameras.map((camera) => (
            <CameraCard key={camera.name} camera={camera} playhead={playhead} onSeek={seek} />
          ))}
        </div>
      )}
      <div className={classes.charts}>
        {signals.map((signal) => (
          <SignalCard
            key={signal.name}
            signal={signal}
            isForecast={cameras.length === 0 && features == null}
            playhead={playhead}
            onSeek={seek}
          />
        ))}
        {[...new Set([...tokens, ...long])].map((column) => (
          <ValueCard
            key={column.name}
            column={column}
            value={row[column.name]}
            tokenizer={tokenizers.get(column.name)}
          />
        ))}
      </div>
    </>
  );
}

const LONGEST_VALUE = 300;

function PlainValue({ track: { offsets, values, padded }, playhead }: { track: Track<unknown>; playhead: number }) {
  const position = nearest(offsets, playhead);
  const offset = offsets[position] ?? 0;
  const text = formatExact(values[position]);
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
