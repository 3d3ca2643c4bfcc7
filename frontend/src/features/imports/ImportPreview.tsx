import { Alert, Loader, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '@/api/client';
import { DataTable } from '@/components/DataTable';
import { Failure } from '@/components/Failure';
import { Section } from '@/components/Section';
import { formatExact } from '@/lib/format';
import { asObject, withValue, type JsonObject } from '@/lib/json';
import { inPlainWords } from '@/lib/wording';
import { hasPreview, type PreviewRequest, type useImportPreview } from './api';
import { Corrections, RECORDING_FORMATS, TEXT_FORMATS, type Settings } from './Corrections';

const TYPES = ['STRING', 'BOOLEAN', 'INT', 'BIGINT', 'FLOAT', 'DOUBLE', 'DATE', 'TIMESTAMP(6)'];
const LONGEST_CELL = 300;

const EXTENSIONS: [RegExp, string][] = [
  [/\.(csv|tsv|txt)(\.\w+)?$/i, 'csv'],
  [/\.(jsonl?|ndjson)(\.\w+)?$/i, 'jsonl'],
  [/\.mcap$/i, 'mcap'],
  [/\.bag$/i, 'rosbag1'],
  [/\.db3$/i, 'rosbag2'],
  [/\.(hdf5|h5)$/i, 'hdf5'],
  [/\.(zarr|zip)$/i, 'zarr'],
  [/\.(parquet|arrows?|feather)$/i, 'parquet'],
];

/** The formats that a source may be in, for when no preview says which. */
function likelyFormats({ source, format }: PreviewRequest, hasFailed: boolean) {
  const known = format ?? EXTENSIONS.find(([ending]) => ending.test(source))?.[1];
  return known ? [known] : hasFailed ? ['csv'] : hasPreview({ source }) ? [] : ['lerobot', 'hdf5', 'parquet'];
}

interface Props extends Settings {
  request: PreviewRequest;
  state: ReturnType<typeof useImportPreview>;
  /** Shown beside the warning that a folder's files are unrelated. */
  separately: ReactNode;
}

/** What an import would make, with the options that correct it. */
export function ImportPreview({ request, state, separately, ...settings }: Props) {
  const { preview, error, isReading, isPossible, asked } = state;
  const formats = preview ? [preview.format] : likelyFormats(request, error !== null);
  return (
    <Section
      title={isPossible ? 'Preview' : 'Options'}
      actions={isReading && <Loader size={14} color="gray" role="img" aria-label="Reading" />}
    >
      {!request.source.startsWith('table://') && (
        <Corrections formats={formats} asked={asked} detected={preview?.detected ?? {}} {...settings} />
      )}
      <Failure title="The source cannot be read like this" error={error} />
      {!error &&
        preview?.warnings.map((warning, index) => (
          <Alert key={warning} color="yellow" py="xs">
            <div>{inPlainWords(warning)}</div>
            {preview.warning_codes[index] === 'FILES_UNRELATED' && separately}
          </Alert>
        ))}
      {preview && <Columns preview={preview} table={request.table} {...settings} />}
      {!isPossible && (
        <Text size="sm" c="dimmed">
          Only files on the server, in an upload or in S3 have a preview. You can undo an import afterwards.
        </Text>
      )}
    </Section>
  );
}

function Columns({
  preview: { format, columns, rows },
  table,
  options,
  onChange,
}: { preview: Schemas['ImportPreview']; table: PreviewRequest['table'] } & Settings) {
  if (columns.length === 0) {
    return (
      <Paper p="md">
        <Text size="sm">This is a LeRobot dataset. Its own metadata gives the columns.</Text>
      </Paper>
    );
  }
  const chosen = new Map(Object.entries(asObject(options.types)));
  const typeField = ({ name, type }: (typeof columns)[number]) => {
    const value = formatExact(chosen.get(name) ?? type);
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
              {formatExact(row[column.name]).slice(0, LONGEST_CELL)}
            </Text>
          ),
        }))}
      />
      <Text size="xs" c="dimmed">
        {table
          ? `The first rows, with the types that ${table} has.`
          : RECORDING_FORMATS.includes(format)
            ? 'The first messages. They are stored as they are, and a dataset aligns them into rows.'
            : 'The first rows. The import reads all of them, and widens a type that a later row needs wider.'}
      </Text>
    </Stack>
  );
}
