import {
  Button,
  Checkbox,
  Group,
  Modal,
  MultiSelect,
  NativeSelect,
  NumberInput,
  Select,
  SimpleGrid,
  Text,
  TextInput,
} from '@mantine/core';
import { FileOutput } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { errorAt, fieldErrors, type Schemas } from '@/api/client';
import { offers } from '@/api/kinds';
import { useRobot, type Version } from '@/api/versions';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { valueAt } from '@/lib/json';
import { useStartExport } from './api';

const FORMATS = {
  parquet: { label: 'Parquet', compressions: ['zstd', 'snappy', 'none'] },
  arrow: { label: 'Arrow file', compressions: ['none', 'lz4', 'zstd'] },
  arrow_stream: { label: 'Arrow stream', compressions: ['none', 'lz4', 'zstd'] },
};

const CONTENTS = [
  { value: 'samples', label: 'Samples, as a trainer gets them' },
  { value: 'series', label: 'GluonTS series, one for each group' },
  { value: 'lerobot', label: 'LeRobot v3.0 episodes, with the edits applied' },
  { value: 'gr00t', label: 'LeRobot v2.1 episodes, for GR00T' },
];

interface Props {
  version: Version;
  /** Those of the version's table. */
  tableColumns: string[];
  renderJob: (id: string) => ReactNode;
}

export function ExportButton({ renderJob, ...form }: Props) {
  const [opened, setOpened] = useState(false);
  const [job, setJob] = useState<string>();
  return (
    <>
      <Button
        variant="default"
        leftSection={<FileOutput size={16} />}
        onClick={() => {
          setJob(undefined);
          setOpened(true);
        }}
      >
        Export
      </Button>
      <Modal opened={opened} onClose={() => setOpened(false)} title="Export" size="lg">
        {job ? renderJob(job) : <ExportForm {...form} onStarted={setJob} />}
      </Modal>
    </>
  );
}

function ExportForm({
  version,
  tableColumns,
  onStarted,
}: Omit<Props, 'renderJob'> & { onStarted: (id: string) => void }) {
  const [content, setContent] = useState('samples');
  const [format, setFormat] = useState<keyof typeof FORMATS>('parquet');
  const [compression, setCompression] = useState<string>();
  const [name, setName] = useState(version.dataset ?? 'data');
  const [columns, setColumns] = useState<string[]>([]);
  const [rowsPerFile, setRowsPerFile] = useState<number | string>('');
  const [flatten, setFlatten] = useState(true);
  const [series, setSeries] = useState<Schemas['SeriesColumns']>({
    target: version.columns.find(({ role }) => role === 'tensor')?.name ?? '',
  });
  const [rate, setRate] = useState('');
  const hasFps = useRobot(version.id).data?.fps != null;
  const start = useStartExport(version.id);
  const errors = fieldErrors(start.error);
  const hasRows = content !== 'lerobot' && content !== 'gr00t';
  const missingRate = !hasRows
    ? !hasFps && 'fps'
    : content === 'series' && valueAt(version.spec, ['freq']) === undefined && 'freq';

  function submit() {
    start.mutate(
      {
        name: name.trim(),
        format: hasRows ? format : 'lerobot',
        ...(content === 'gr00t' && { layout: 'v2.1' }),
        ...(hasRows && {
          compression,
          flatten_arrays: flatten,
          rows_per_file: rowsPerFile === '' ? undefined : Number(rowsPerFile),
        }),
        ...(content === 'series' ? { series } : { columns: columns.length > 0 ? columns : undefined }),
        ...(missingRate && { metadata: { [missingRate]: rate.trim() } }),
      },
      { onSuccess: ({ id }) => onStarted(id) },
    );
  }

  return (
    <Form onSubmit={submit} error={start.error}>
      {offers(version, 'row_index') && (
        <NativeSelect
          label="Content"
          data={CONTENTS}
          value={content}
          onChange={(event) => setContent(event.target.value)}
        />
      )}
      {content === 'series' ? (
        <>
          <Select
            label="Target"
            allowDeselect={false}
            data={tableColumns}
            value={series.target}
            onChange={(target) => setSeries({ ...series, target: target ?? '' })}
            error={errorAt(errors, '/series/target')}
          />
          <SimpleGrid cols={2}>
            <MultiSelect
              label="Dynamic features"
              data={tableColumns}
              value={series.dynamic ?? []}
              onChange={(dynamic) => setSeries({ ...series, dynamic })}
              error={errorAt(errors, '/series/dynamic')}
            />
            <MultiSelect
              label="Static categories"
              data={tableColumns}
              value={series.static ?? []}
              onChange={(chosen) => setSeries({ ...series, static: chosen })}
              error={errorAt(errors, '/series/static')}
            />
          </SimpleGrid>
        </>
      ) : (
        <MultiSelect
          label="Columns"
          placeholder={columns.length === 0 ? 'All' : undefined}
          data={version.columns.map((column) => column.name)}
          value={columns}
          onChange={setColumns}
        />
      )}
      <SimpleGrid cols={2} verticalSpacing="sm">
        <TextInput
          label="Name"
          value={name}
          onChange={(event) => setName(event.target.value)}
          error={errorAt(errors, '/name')}
        />
        {missingRate && (
          <TextInput
            label={missingRate === 'fps' ? 'Frames per second' : 'Period'}
            placeholder={missingRate === 'fps' ? '30' : 'h, D, W, M, Q'}
            value={rate}
            onChange={(event) => setRate(event.target.value)}
            error={errorAt(errors, '/metadata')}
          />
        )}
        {hasRows && (
          <>
            <NumberInput
              label="Rows per file"
              placeholder="One file"
              min={1}
              allowDecimal={false}
              value={rowsPerFile}
              onChange={setRowsPerFile}
              error={errorAt(errors, '/rows_per_file')}
            />
            <NativeSelect
              label="Format"
              data={Object.entries(FORMATS).map(([value, { label }]) => ({ value, label }))}
              value={format}
              onChange={(event) => {
                setFormat(event.target.value as keyof typeof FORMATS);
                setCompression(undefined);
              }}
            />
            <NativeSelect
              label="Compression"
              data={FORMATS[format].compressions}
              value={compression ?? FORMATS[format].compressions[0]}
              onChange={(event) => setCompression(event.target.value)}
            />
          </>
        )}
      </SimpleGrid>
      {hasRows && (
        <Checkbox
          label="Flatten arrays of several dimensions, as GluonTS expects"
          checked={flatten}
          onChange={(event) => setFlatten(event.target.checked)}
        />
      )}
      {content === 'samples' && version.columns.some(({ role }) => role === 'camera') && (
        <Text size="sm" c="dimmed">
          Samples hold decoded frames, many times the size of their video. LeRobot episodes keep the video.
        </Text>
      )}
      {!errorAt(errors, '/name', '/series', '/metadata', '/rows_per_file') && (
        <Failure title="Could not start the export" error={start.error} />
      )}
      <Group justify="end">
        <Button type="submit" loading={start.isPending}>
          Start export
        </Button>
      </Group>
    </Form>
  );
}
