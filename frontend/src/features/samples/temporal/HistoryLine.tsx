import { Paper, Text } from '@mantine/core';
import { Fragment } from 'react';
import { formatValue } from '@/lib/format';
import { valueAt, type JsonObject } from '@/lib/json';
import { inputsOf, labelWindows } from './history';
import classes from './temporal.module.css';

const MOST_MARKS = 500;
const DAY = 86_400_000;

/** The anchor, with the inputs before it and the labels' windows after it. Each side has a scale of its own. */
export function HistoryLine({ spec, row }: { spec: unknown; row: JsonObject }) {
  const inputs = inputsOf(row);
  const labels = labelWindows(spec);
  const past = inputs.flatMap(({ times }) => times).reduce((longest, time) => Math.max(longest, -time), 1);
  const future = Math.max(1, ...labels.map(({ until }) => until));
  const across = (time: number) => 75 + (time < 0 ? (75 * time) / past : (25 * time) / future);
  const date = (time: number) =>
    new Date(Date.parse(String(row.anchor_time)) + time).toISOString().slice(0, past < DAY ? 19 : 10);

  return (
    inputs.length + labels.length > 0 && (
      <Paper p="xs" component="figure" m={0} aria-label="Timeline" className={classes.history}>
        {inputs.map(({ name, times }, lane) => (
          <Fragment key={lane}>
            <Text size="xs" truncate>
              {name}, {times.length}
            </Text>
            <div className={classes.lane}>
              {[...new Set(times.map((time) => Math.round((across(time) * MOST_MARKS) / 100)))].map((mark) => (
                <i key={mark} style={{ left: `${(100 * mark) / MOST_MARKS}%` }} />
              ))}
            </div>
          </Fragment>
        ))}
        {labels.map(({ name, from, until }) => (
          <Fragment key={name}>
            <Text size="xs" truncate>
              {name} = {formatValue(valueAt(row, ['label', name]))}
            </Text>
            <div className={classes.lane}>
              <b style={{ left: `${across(from)}%`, right: `${100 - across(until)}%` }} />
            </div>
          </Fragment>
        ))}
        <div />
        <div className={classes.scale}>
          <span>{inputs.length > 0 && `Inputs from ${date(-past)}`}</span>
          <span>Anchor</span>
          <span>{labels.length > 0 && date(future)}</span>
        </div>
      </Paper>
    )
  );
}
