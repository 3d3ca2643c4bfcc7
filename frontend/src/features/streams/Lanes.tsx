import { NativeSelect, Paper, Text } from '@mantine/core';
import { Fragment } from 'react';
import type { Schemas } from '@/api/client';
import { useLanes, useStreams } from '@/api/streams';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { formatCount, formatDuration, formatRate, formatSeconds } from '@/lib/format';
import { percent } from '@/lib/numbers';
import { useIntegerParameter } from '@/lib/url';
import classes from './lanes.module.css';

interface Props {
  table: Schemas['Table'];
  /** If given, the other topics are drawn paler. */
  used?: string[];
}

/** One recording's topics on a timeline, each with its rate and its dropouts. */
export function Lanes({ table, used }: Props) {
  const [number, setNumber] = useIntegerParameter('recording');
  return (
    <Loaded query={useStreams(table)} what="the recordings">
      {({ recordings }) => {
        const shown = recordings.find(({ recording }) => recording === number) ?? recordings[0];
        if (!shown) {
          return <Empty title="No recordings">Import MCAP files or ROS bags into this table.</Empty>;
        }
        const choice = (
          <NativeSelect
            size="xs"
            maw="min(420px, 100%)"
            aria-label="Recording"
            data={recordings.map((each) => ({ value: String(each.recording), label: describe(each) }))}
            value={shown.recording}
            onChange={(event) => setNumber(Number(event.target.value))}
          />
        );
        return (
          <Section title="Timeline" actions={choice}>
            <RecordingLanes table={table} recording={shown.recording} used={used} />
          </Section>
        );
      }}
    </Loaded>
  );
}

function describe({ recording, name, seconds, dropouts }: Schemas['StreamRecording']) {
  const gaps = dropouts > 0 ? `, ${formatCount(dropouts, 'dropout')}` : '';
  return `${recording}: ${name}, ${formatDuration(1000 * seconds)}${gaps}`;
}

function RecordingLanes({ table, recording, used }: Props & { recording: number }) {
  const isUsed = ({ topic }: Schemas['Lane']) => used?.includes(topic) ?? true;
  return (
    <Loaded query={useLanes(table, recording)} what="the topics">
      {({ lanes }) => {
        const seconds = lanes.reduce((most, { span }) => Math.max(most, span.to_s), 0);
        const place = ({ from_s, to_s }: Schemas['LaneStretch']) => ({
          left: percent(from_s, seconds || 1),
          width: percent(to_s - from_s, seconds || 1),
        });
        return (
          <Paper p="xs" className={classes.lanes} role="group" aria-label="Lanes" tabIndex={0}>
            {[...lanes.filter(isUsed), ...lanes.filter((lane) => !isUsed(lane))].map((lane) => (
              <Fragment key={lane.topic}>
                <Text size="xs" fw={used && isUsed(lane) ? 600 : undefined} truncate title={lane.topic}>
                  {lane.topic}
                </Text>
                <Text size="xs" c="dimmed" ta="right">
                  {formatRate(lane.rate_hz) || formatCount(lane.messages, 'message')}
                </Text>
                <div className={classes.track} role="img" aria-label={inWords(lane)} title={inWords(lane)}>
                  <div className={classes.sent} data-used={isUsed(lane)} style={place(lane.span)} />
                  {lane.dropouts.map((dropout) => (
                    <div key={dropout.from_s} className={classes.dropout} style={place(dropout)} />
                  ))}
                </div>
              </Fragment>
            ))}
            <Text size="xs" c="dimmed" className={classes.key}>
              <span /> Dropout
            </Text>
            <Text size="xs" c="dimmed" component="div" className={classes.axis}>
              {[0, 0.5, 1].map((share) => (
                <span key={share}>{formatDuration(1000 * share * seconds)}</span>
              ))}
            </Text>
          </Paper>
        );
      }}
    </Loaded>
  );
}

const MOST_DROPOUTS_NAMED = 5;

function inWords({ topic, messages, dropouts }: Schemas['Lane']) {
  const named = dropouts
    .slice(0, MOST_DROPOUTS_NAMED)
    .map(({ from_s, to_s }) => `${formatSeconds(to_s - from_s)} at ${from_s.toFixed(1)} s`);
  const list = named.length > 0 ? `: ${named.join(', ')}${dropouts.length > named.length ? ' and more' : ''}` : '';
  return `${topic}: ${formatCount(messages, 'message')}, ${formatCount(dropouts.length, 'dropout')}${list}`;
}
