import { Paper, Text } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import type { Schemas } from '@/api/client';
import { Legend } from '@/components/Legend';
import { ChartPlayhead, ChartSpan, LineChart } from '@/components/LineChart';
import { dimensionLabels } from '@/lib/dimensionNames';
import { formatExact, formatValue } from '@/lib/format';
import { orderAt, ordersEvery, positionFrom } from '@/lib/orders';
import type { Curation } from './Curating';
import { relabelAt } from './edits/edits';
import type { Episode } from './Episodes';
import type { FrameNames } from './frameNames';
import { usePosition, type Playhead } from './playback/Playhead';
import classes from './player.module.css';
import { outside, type Stretch } from './trims';

/** LeRobot's counters, whose plots are straight lines. */
const BOOKKEEPING = ['timestamp', 'index', 'task_index'];

interface Props {
  curation: Pick<Curation, 'rows' | 'features' | 'editsOf' | 'added'>;
  episode: Episode;
  signals: Schemas['Signals'];
  names: FrameNames;
  playhead: Playhead;
  kept: Stretch;
  onSeek: (position: number) => void;
}

/** Columns that change are plotted, the widest first. The others are listed. */
export function SignalPlots(props: Props) {
  const { curation, episode, signals, playhead } = props;
  const keys = curation.rows.columns.filter(({ role }) => role === 'key').map(({ name }) => name);
  const numbers = signals.numbers.filter(({ column }) => !keys.includes(column));
  const plotted = numbers
    .filter(({ column }) => !BOOKKEEPING.includes(column) || episode.findings.some((each) => each.column === column))
    .filter(({ lines }) => lines.length > 1 || lines[0]?.some((value, _point, line) => value !== line[0]))
    .sort((a, b) => Number(b.lines.length > 1) - Number(a.lines.length > 1));
  const listed = [
    ...signals.texts
      .filter(({ column }) => !keys.includes(column))
      .map(({ column, changes }) => ({
        column,
        at: (point: number) => changes.findLast((each) => each.point <= point)?.text,
      })),
    ...numbers
      .filter((signal) => !plotted.includes(signal))
      .map(({ column, lines }) => ({ column, at: (point: number) => lines[0]?.[point] })),
    ...Object.entries(curation.added).map(([column, added]) => ({ column, at: () => added.default })),
  ];
  const edits = curation.editsOf(episode);
  return (
    <>
      <div className={classes.plots}>
        {plotted.map((signal) => (
          <Plot key={signal.column} {...props} signal={signal} />
        ))}
      </div>
      {listed.length > 0 && (
        <Paper p="xs">
          <AtPlayhead playhead={playhead}>
            {(position) => (
              <dl className={classes.values} aria-label="Other values">
                {listed.map(({ column, at }) => (
                  <div key={column}>
                    <dt>{column}</dt>
                    <dd>
                      {formatExact(
                        (
                          relabelAt(edits, column, orderAt(episode, position)) ?? {
                            value: at(Math.floor(position / signals.step)),
                          }
                        ).value,
                      )}
                    </dd>
                  </div>
                ))}
              </dl>
            )}
          </AtPlayhead>
        </Paper>
      )}
      {signals.step > 1 && (
        <Text size="xs" c="dimmed">
          Plots and values show one row in {signals.step}.
        </Text>
      )}
    </>
  );
}

export function AtPlayhead({ playhead, children }: { playhead: Playhead; children: (position: number) => ReactNode }) {
  return children(usePosition(playhead));
}

function Plot({
  curation,
  episode,
  signals,
  signal,
  names,
  playhead,
  kept,
  onSeek,
}: Props & { signal: Schemas['NumberSignal'] }) {
  const { column, lines } = signal;
  const { first, gaps, rows } = episode;
  const [only, setOnly] = useState<number>();
  const x = useMemo(
    () => ordersEvery({ first, gaps }, signals.step, lines[0]?.length ?? 0),
    [lines, first, gaps, signals.step],
  );
  const isRelabelled = curation.editsOf(episode).relabel.some((edit) => edit.column === column);
  return (
    <Paper p="xs" component="figure" m={0} aria-label={column} miw={0}>
      <Text size="xs" fw={600} truncate component="figcaption">
        {column}
        {isRelabelled && ', as stored; trainers get the relabel'}
      </Text>
      <LineChart
        label={`Chart of ${column} by frame`}
        height={140}
        x={x}
        lines={lines}
        only={only}
        formatX={names.short}
        onSeek={(frame) => onSeek(positionFrom(episode, frame))}
      >
        {outside(kept, rows).map(([from, to]) => (
          <ChartSpan
            key={from}
            x={x}
            from={orderAt(episode, from)}
            to={orderAt(episode, to)}
            color="var(--mantine-color-gray-6)"
          />
        ))}
        <AtPlayhead playhead={playhead}>
          {(position) => <ChartPlayhead x={x} at={orderAt(episode, position)} />}
        </AtPlayhead>
      </LineChart>
      <Legend
        column={column}
        names={dimensionLabels(curation.features, column, lines.length)}
        value={(dimension) => (
          <AtPlayhead playhead={playhead}>
            {(position) => formatValue(lines[dimension]?.[Math.floor(position / signals.step)])}
          </AtPlayhead>
        )}
        only={only}
        onChoose={setOnly}
      />
    </Paper>
  );
}
