import { Group, Paper, Progress, Stack, Text } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { useRobot, type Version } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Computed } from '@/components/JobProgress';
import { Section } from '@/components/Section';
import { dimensionColor } from '@/lib/colors';
import { dimensionLabels } from '@/lib/dimensionNames';
import { formatCount, formatValue } from '@/lib/format';
import { percent } from '@/lib/numbers';
import { useStatistics } from './api';
import classes from './plots.module.css';

const CHANNELS = ['red', 'green', 'blue'];
const MOST_DIMENSIONS = 64;

export function Statistics({ version }: { version: Version }) {
  const started = useStatistics(version.id);
  const names = useDimensionLabels(version);
  return (
    <Stack>
      {version.splits && <SplitSizes splits={version.splits} />}
      <Computed started={started} what="the statistics">
        {({ columns = {} }) =>
          Object.keys(columns).length === 0 ? (
            <Empty title="No statistics">They cover numbers and cameras. Add such a column to the definition.</Empty>
          ) : (
            <Section title="Distributions">
              <Text size="xs" c="dimmed">
                Each line runs from the least value to the greatest, its pale bar covers 98% of the rows and its solid
                bar 80%, and the tick is the median. Edits are applied.
              </Text>
              <div className={classes.cards}>
                {Object.entries(columns)
                  .sort(([, a], [, b]) => b.mean.length - a.mean.length)
                  .map(([column, summary]) => (
                    <Distribution
                      key={column}
                      column={column}
                      summary={summary}
                      names={names(column, summary.mean.length)}
                    />
                  ))}
              </div>
            </Section>
          )
        }
      </Computed>
    </Stack>
  );
}

export function useDimensionLabels({ id, columns }: Version) {
  const features = useRobot(id).data?.features;
  return (column: string, count: number) =>
    columns.some(({ name, role }) => name === column && role === 'camera')
      ? count === 1
        ? ['depth']
        : CHANNELS
      : dimensionLabels(features, column, count).slice(0, MOST_DIMENSIONS);
}

function SplitSizes({ splits }: { splits: Record<string, number> }) {
  const total = Object.values(splits).reduce((sum, count) => sum + count, 0) || 1;
  return (
    <Section title="Splits">
      <Paper p="sm">
        <Progress.Root size="lg" mb="xs">
          {Object.entries(splits).map(([name, count], index) => (
            <Progress.Section
              key={name}
              aria-label={name}
              value={(100 * count) / total}
              color={dimensionColor(index)}
            />
          ))}
        </Progress.Root>
        <Group gap="xl">
          {Object.entries(splits).map(([name, count], index) => (
            <Text key={name} size="sm">
              <span className={classes.key} style={{ background: dimensionColor(index) }} />
              {name}: {formatCount(count, 'sample')}, {Math.round((100 * count) / total)}%
            </Text>
          ))}
        </Group>
      </Paper>
    </Section>
  );
}

function Distribution({
  column,
  summary,
  names,
}: {
  column: string;
  summary: Schemas['ColumnSummary'];
  names: string[];
}) {
  const rounded = (value: number | null | undefined) =>
    value == null
      ? ''
      : value !== 0 && Math.abs(value) < 0.001
        ? value.toExponential(1)
        : formatValue(+value.toPrecision(4));
  return (
    <Paper p="xs" component="figure" m={0} aria-label={column}>
      <Text size="xs" fw={600} component="figcaption" truncate>
        {column}
        {names.length < summary.mean.length && `, the first ${names.length} of ${summary.mean.length} dimensions`}
      </Text>
      <table className={classes.dimensions}>
        <thead>
          <tr>
            <th>Dimension</th>
            <th>Min</th>
            <th>Spread</th>
            <th>Max</th>
            <th>Mean</th>
            <th>Std</th>
          </tr>
        </thead>
        <tbody>
          {names.map((name, at) => {
            const [min = 0, max = 0] = [summary.min[at], summary.max[at]];
            const bar = (from = min, to = max) => ({
              left: percent(from - min, max - min),
              width: percent(to - from, max - min),
            });
            return (
              <tr key={at}>
                <td title={name}>{name}</td>
                <td>{rounded(min)}</td>
                <td>
                  {max > min ? (
                    <div className={classes.box} style={{ color: dimensionColor(at) }}>
                      <div style={{ ...bar(summary.q01[at], summary.q99[at]), opacity: 0.35 }} />
                      <div style={bar(summary.q10[at], summary.q90[at])} />
                      <div className={classes.median} style={bar(summary.q50[at], summary.q50[at])} />
                    </div>
                  ) : summary.mean[at] == null ? (
                    'no finite value'
                  ) : (
                    'constant'
                  )}
                </td>
                <td>{rounded(max)}</td>
                <td>{rounded(summary.mean[at])}</td>
                <td>{rounded(summary.std[at])}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Paper>
  );
}
