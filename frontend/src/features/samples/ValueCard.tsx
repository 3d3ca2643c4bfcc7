import { Group, Paper, Text } from '@mantine/core';
import { useMemo } from 'react';
import { LineChart } from '@/components/LineChart';
import { formatCount, formatValue } from '@/lib/format';
import type { OutputField } from './api';
import { flatNumbers } from './signals';

const LONGEST_TEXT = 20_000;

/** A value with no time axis that needs room: a text, a list of tokens, or a whole series. */
export function ValueCard({ column: { name, type }, value }: { column: OutputField; value: unknown }) {
  const series = useMemo(() => {
    const line = /^ARRAY<(FLOAT|DOUBLE)>$/.test(type) ? flatNumbers(value) : [];
    return line.length > 1 ? { x: line.map((_value, step) => step), lines: [line] } : undefined;
  }, [type, value]);
  const isTexts = Array.isArray(value) && value.some((item) => typeof item === 'string');
  const text = isTexts ? value.map(formatValue).join('\n') : formatValue(value);

  return (
    <Paper p="xs" component="figure" m={0} aria-label={name} miw={0}>
      <Group gap="xs" wrap="nowrap" mb={6} component="figcaption">
        <Text size="xs" fw={600} truncate mr="auto">
          {name}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {type}
          {Array.isArray(value) && `, ${formatCount(value.length, 'element')}`}
        </Text>
      </Group>
      {series ? (
        <LineChart label={`Chart of ${name}`} height={170} {...series} />
      ) : (
        <Text
          size="sm"
          mah={170}
          tabIndex={0}
          style={{ overflowY: 'auto', overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' }}
        >
          {text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text}
        </Text>
      )}
    </Paper>
  );
}
