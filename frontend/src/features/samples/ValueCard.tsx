import { Group, Paper, Text } from '@mantine/core';
import { useMemo } from 'react';
import { Failure } from '@/components/Failure';
import { LineChart } from '@/components/LineChart';
import { formatCount, formatExact } from '@/lib/format';
import { useTokenText, type OutputField } from './api';
import { flatNumbers } from './signals';

const LONGEST_TEXT = 20_000;
const SCROLLING = { overflowY: 'auto', overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' } as const;

interface Props {
  column: OutputField;
  value: unknown;
  /** If given, the value is tokens, and their text is shown above them. */
  tokenizer: string | undefined;
}

/** A value with no time axis that needs room: a text, a list of tokens, or a whole series. */
export function ValueCard({ column: { name, type }, value, tokenizer }: Props) {
  const decoded = useTokenText(tokenizer, value);
  const series = useMemo(() => {
    const line = /^ARRAY<(FLOAT|DOUBLE)>$/.test(type) ? flatNumbers(value) : [];
    return line.length > 1 ? { x: line.map((_value, step) => step), lines: [line] } : undefined;
  }, [type, value]);
  const isTexts = Array.isArray(value) && value.some((item) => typeof item === 'string');
  const text = isTexts ? value.map(formatExact).join('\n') : formatExact(value);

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
      {decoded.data && (
        <Text size="sm" mah={170} mb="xs" tabIndex={0} role="group" aria-label={`Text of ${name}`} style={SCROLLING}>
          {decoded.data.text}
        </Text>
      )}
      <Failure title="Could not turn the tokens into text" error={decoded.error} />
      {series ? (
        <LineChart label={`Chart of ${name}`} height={170} {...series} />
      ) : (
        <Text
          size={tokenizer ? 'xs' : 'sm'}
          c={tokenizer && 'dimmed'}
          mah={tokenizer ? 70 : 170}
          tabIndex={0}
          style={SCROLLING}
        >
          {text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text}
        </Text>
      )}
    </Paper>
  );
}
