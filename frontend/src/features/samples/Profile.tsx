import { Paper, Stack, Text } from '@mantine/core';
import { Histogram } from '@/components/Histogram';
import { formatCount, formatExact, formatInteger } from '@/lib/format';
import { asObject, valueAt } from '@/lib/json';
import type { SampleSource } from './api';
import classes from './samples.module.css';

/** How long a version's samples are, and what its filters dropped. */
export function Profile({ source: { lengths, dropped, spec, num_samples: count } }: { source: SampleSource }) {
  const filters = [valueAt(spec, ['filters']) ?? []].flat().map(asObject);
  const hasLengths = lengths != null && count > 0;
  if (!hasLengths && filters.length === 0) {
    return null;
  }
  return (
    <div className={classes.charts}>
      {hasLengths && (
        <Paper p="xs" component="figure" m={0} aria-label="Lengths">
          <Text size="xs" component="figcaption" mb={6}>
            <b>Lengths</b> from {formatInteger(lengths.shortest)} to {formatInteger(lengths.longest)}, mean{' '}
            {formatInteger(Math.round(lengths.total / count))}, {formatInteger(lengths.total)} in all
          </Text>
          <Histogram label="lengths" bins={lengths} height={72} />
        </Paper>
      )}
      {filters.length > 0 && (
        <Paper p="xs" component="section" aria-label="Rows dropped">
          <Stack gap={4}>
            <Text size="xs" fw={600}>
              Rows dropped, each by the first filter that it fails
            </Text>
            {filters.map(({ type, column, columns, min, max }, index) => (
              <Text key={index} size="sm">
                <b>{formatCount(dropped?.[index] ?? 0, 'row')}</b> by {formatExact(type)} of{' '}
                {formatExact(column ?? columns)}
                {min !== undefined && `, least ${formatExact(min)}`}
                {max !== undefined && `, most ${formatExact(max)}`}
              </Text>
            ))}
          </Stack>
        </Paper>
      )}
    </div>
  );
}
