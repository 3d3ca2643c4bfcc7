import { Alert, Group, Loader, NativeSelect, Paper, Stack, Text, TextInput } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { DataTable } from '@/components/DataTable';
import { Failure } from '@/components/Failure';
import { Section } from '@/components/Section';
import { formatValue } from '@/lib/format';
import { asObject, withValue, type JsonObject } from '@/lib/json';
import type { useImportPreview } from './api';

const TYPES = ['STRING', 'BOOLEAN', 'INT', 'BIGINT', 'FLOAT', 'DOUBLE', 'DATE', 'TIMESTAMP(6)'];
const TEXT_FORMATS = ['csv', 'jsonl', 'gluonts'];
const LONGEST_CELL = 300;

const CSV_CHOICES: Record<string, { label: string; values: Record<string, string> }> = {
  separator: { label: 'Separator', values: { ',': 'Comma', ';': 'Semicolon', tab: 'Tab', '|': 'Bar', ' ': 'Space' } },
  decimal: { label: 'Decimal mark', values: { '.': 'Point', ',': 'Comma' } },
  date_order: { label: 'Date order', values: { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' } },
};

interface Settings {
  options: JsonObject;
  onChange: (options: JsonObject) => void;
}

/** What an import would make, with the options that correct it. */
export function ImportPreview({
  preview,
  error,
  isReading,
  asked,
  ...settings
}: ReturnType<typeof useImportPreview> & Settings) {
  const shows = (option: string, ...formats: string[]) =>
    formats.includes(preview?.format ?? '') || asked.includes(option) || option in settings.options;
  const detected = preview?.detected ?? {};
  const set = (option: string, value: unknown) => settings.onChange(withValue(settings.options, [option], value));
  const text = (option: string) => (option in settings.options ? formatValue(settings.options[option]) : '');
  const typed = (option: string, label: string, read: (text: string) => unknown = String) => (
    <TextInput
      size="xs"
      w={120}
      label={label}
      placeholder={detected[option]}
      value={text(option)}
      onChange={({ target: { value } }) => set(option, value === '' ? undefined : read(value))}
    />
  );

  return (
    <Section title="Preview" actions={isReading && <Loader size={14} color="gray" role="img" aria-label="Reading" />}>
      <Group gap="xs" align="start">
        {Object.entries(CSV_CHOICES)
          .filter(([option]) => shows(option, 'csv'))
          .map(([option, { label, values }]) => (
            <NativeSelect
              key={option}
              size="xs"
              label={label}
              value={text(option)}
              data={[
                {
                  value: '',
                  label: detected[option] ? `Detected: ${values[detected[option]] ?? detected[option]}` : 'Detect',
                },
                ...Object.entries(values).map(([value, name]) => ({ value, label: name })),
              ]}
              onChange={(event) => set(option, event.target.value || undefined)}
            />
          ))}
        {shows('header_row', 'csv') &&
          typed('header_row', 'Header line', (line) => (/^\d+$/.test(line) ? Number(line) : line))}
        {shows('encoding', ...TEXT_FORMATS) && typed('encoding', 'Encoding')}
        {shows('explode', 'gluonts') && (
          <NativeSelect
            size="xs"
            label="A row for each"
            data={['series', 'step']}
            value={settings.options.explode ? 'step' : 'series'}
            onChange={({ target: { value } }) =>
              settings.onChange({
                ...withValue(withValue(settings.options, ['freq'], undefined), ['explode'], undefined),
                ...(value === 'step' && { explode: true }),
              })
            }
          />
        )}
        {settings.options.explode === true && typed('freq', 'Period')}
      </Group>
      <Failure title="The source cannot be read like this" error={error} />
      {preview &&
        !error &&
        preview.warnings.map((warning) => (
          <Alert key={warning} color="yellow" py="xs">
            {warning}
          </Alert>
        ))}
      {preview && <Columns preview={preview} {...settings} />}
    </Section>
  );
}

function Columns({
  preview: { format, columns, rows },
  options,
  onChange,
}: { preview: Schemas['ImportPreview'] } & Settings) {
  if (columns.length === 0) {
    return (
      <Paper p="md">
        <Text size="sm">This is a LeRobot dataset. Its own metadata gives the columns.</Text>
      </Paper>
    );
  }
  const chosen = new Map(Object.entries(asObject(options.types)));
  const typeField = ({ name, type }: (typeof columns)[number]) => {
    const value = formatValue(chosen.get(name) ?? type);
    const inLists = (element: string) => type.replace(/^((?:ARRAY<)*)[^<>]+(>*)$/, `$1${element}$2`);
    return TEXT_FORMATS.includes(format) ? (
      <NativeSelect
        size="xs"
        miw={120}
        aria-label={`Type of ${name}`}
        value={value}
        data={[...new Set([...TYPES.map(inLists), type, value])]}
        onChange={(event) => onChange(withValue(options, ['types', name], event.target.value))}
      />
    ) : (
      <Text size="xs">{type}</Text>
    );
  };
  return (
    <Stack gap={4}>
      <DataTable
        label="first rows"
        rows={rows.map(asObject)}
        columns={columns.map((column) => ({
          title: column.name,
          below: typeField(column),
          cell: (row: JsonObject) => (
            <Text span inherit c={row[column.name] === null ? 'dimmed' : undefined}>
              {formatValue(row[column.name]).slice(0, LONGEST_CELL)}
            </Text>
          ),
        }))}
      />
      <Text size="xs" c="dimmed">
        The first rows. The import reads all of them, and widens a type that a later row needs wider.
      </Text>
    </Stack>
  );
}
