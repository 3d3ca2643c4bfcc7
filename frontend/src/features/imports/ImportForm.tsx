import {
  Autocomplete,
  Button,
  Grid,
  Group,
  Input,
  Modal,
  NativeSelect,
  Paper,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { errorAt, fieldErrors } from '@/api/client';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { formatCount } from '@/lib/format';
import type { JsonObject } from '@/lib/json';
import { useImportPreview, type NewImport } from './api';
import { FolderPicker } from './FolderPicker';
import { ImportPreview } from './ImportPreview';
import { plainName, suggestTableName } from './tableName';
import { UploadButtons } from './UploadButtons';
import { forgetUpload, useUploading } from './uploading';
import { useImporting } from './useImporting';

type Mode = NonNullable<NewImport['mode']>;
type Format = NonNullable<NewImport['format']>;

const MODES: { value: Mode; label: string; effect: string }[] = [
  { value: 'create', label: 'Create', effect: 'Makes a new table, and stops if the name is taken.' },
  { value: 'append', label: 'Append', effect: 'Adds rows. Episodes that the table already has are left out.' },
  { value: 'overwrite', label: 'Overwrite', effect: "Replaces the table's rows. Pinned versions keep theirs." },
];
const FORMATS: { value: Format | ''; label: string }[] = [
  { value: '', label: 'Detect' },
  { value: 'lerobot', label: 'LeRobot' },
  { value: 'mcap', label: 'MCAP' },
  { value: 'rosbag1', label: 'ROS 1 bag' },
  { value: 'rosbag2', label: 'ROS 2 bag' },
  { value: 'hdf5', label: 'HDF5' },
  { value: 'rlds', label: 'RLDS' },
  { value: 'zarr', label: 'zarr' },
  { value: 'parquet', label: 'Parquet' },
  { value: 'csv', label: 'CSV or TSV' },
  { value: 'jsonl', label: 'JSON Lines' },
  { value: 'arrow', label: 'Arrow' },
  { value: 'gluonts', label: 'GluonTS' },
];

interface Props {
  /** An existing table to append to, or '' for none. */
  target: string;
  /** The names of all tables, once they have loaded. */
  tables: string[] | undefined;
  onStarted: (jobIds: string[]) => void;
  /** The imports that were started last. */
  jobs: ReactNode;
}

export function ImportForm({ target, tables, onStarted, jobs }: Props) {
  const uploading = useUploading();
  const [typedSource, setTypedSource] = useState('');
  const source = uploading.source ?? typedSource;
  // Corrections belong to one source and one format, and lapse when either changes.
  const [corrected, setCorrected] = useState<{ of: string; options: JsonObject }>({ of: '', options: {} });
  const [typedTable, setTypedTable] = useState(target || undefined);
  const [mode, setMode] = useState<Mode>(target ? 'append' : 'create');
  const [format, setFormat] = useState<Format | ''>('');
  const [browsing, setBrowsing] = useState(false);
  const importing = useImporting((ids) => {
    setTypedSource(source);
    forgetUpload();
    onStarted(ids);
  });

  const table = typedTable ?? suggestTableName(source);
  const exists = tables?.includes(table.trim());
  const isMistyped = mode !== 'create' && exists === false && table !== '';
  const subject = `${format} ${source}`;
  const options = corrected.of === subject ? corrected.options : {};
  const read = { source: source.trim(), format: format || undefined, options };
  const previewed = { ...read, table: mode !== 'create' && exists ? table.trim() : undefined };
  const preview = useImportPreview(previewed);
  const errors = fieldErrors(importing.error);

  function setSource(other: string) {
    forgetUpload();
    setTypedSource(other);
    importing.reset();
  }

  function submit() {
    if (!isMistyped && !uploading.progress) {
      importing.propose({ ...read, table: table.trim(), mode }, previewed);
    }
  }

  const database = plainName(source);
  const parts = (preview.preview?.separate_tables ?? []).map((name) => ({
    ...read,
    source: `${read.source.replace(/\/$/, '')}/${name}`,
    table: `${database}.${plainName(name)}`,
  }));
  const separately = (
    <Button
      variant="default"
      size="xs"
      mt="xs"
      h="auto"
      mih={30}
      styles={{ label: { whiteSpace: 'normal' } }}
      onClick={() => importing.startAll(parts)}
    >
      Import {formatCount(parts.length, 'table')}, such as {parts[0]?.table}
    </Button>
  );

  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 5 }}>
        <Paper p="md">
          <Form onSubmit={submit} error={importing.error}>
            <Group align="start" gap="xs" wrap="nowrap">
              <TextInput
                flex={1}
                label="Source"
                description="A folder or file on the server, s3://bucket/prefix, or hf://owner/name for a dataset on the Hugging Face Hub."
                required
                withAsterisk={false}
                value={source}
                onChange={(event) => setSource(event.target.value)}
                error={errorAt(errors, '/source')}
              />
              <Button
                variant="default"
                mt={25}
                leftSection={<FolderOpen size={16} />}
                onClick={() => setBrowsing(true)}
              >
                Browse
              </Button>
            </Group>
            <UploadButtons />
            <Autocomplete
              label="Table"
              placeholder="database.name"
              required
              withAsterisk={false}
              limit={8}
              data={mode === 'create' || exists ? [] : tables}
              value={table}
              onChange={setTypedTable}
              error={
                isMistyped
                  ? `There is no table ${table}. Choose an existing one, or Create.`
                  : errorAt(errors, '/table')
              }
            />
            <Input.Wrapper
              label="Mode"
              labelElement="div"
              description={MODES.find(({ value }) => value === mode)?.effect}
            >
              <SegmentedControl aria-label="Mode" fullWidth mb={4} data={MODES} value={mode} onChange={setMode} />
            </Input.Wrapper>
            <NativeSelect
              label="Format"
              data={FORMATS}
              value={format}
              onChange={(event) => setFormat(event.target.value as Format | '')}
            />
            {!errorAt(errors, '/source', '/table') && (
              <Failure title="Could not start the import" error={importing.error} />
            )}
            <Group>
              <Button
                type="submit"
                loading={importing.isStarting}
                disabled={isMistyped || uploading.progress !== undefined}
              >
                Start import
              </Button>
            </Group>
          </Form>
        </Paper>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 7 }}>
        <Stack>
          {jobs}
          {read.source !== '' && (
            <ImportPreview
              request={previewed}
              state={preview}
              separately={separately}
              options={options}
              onChange={(changed) => setCorrected({ of: subject, options: changed })}
            />
          )}
        </Stack>
      </Grid.Col>
      <Modal opened={importing.doubts !== undefined} onClose={importing.decline} title={`Import into ${table}?`}>
        <Stack>
          {importing.doubts?.map((doubt) => (
            <Text key={doubt} size="sm">
              {doubt}
            </Text>
          ))}
          <Group justify="end" gap="xs">
            <Button variant="default" onClick={importing.decline} data-autofocus>
              Cancel
            </Button>
            <Button color={mode === 'overwrite' ? 'red.9' : undefined} onClick={importing.confirm}>
              {mode === 'overwrite' ? 'Overwrite' : 'Import anyway'}
            </Button>
          </Group>
        </Stack>
      </Modal>
      <Modal opened={browsing} onClose={() => setBrowsing(false)} title="Choose a source" size="lg">
        <FolderPicker
          onPick={(path) => {
            setSource(path);
            setBrowsing(false);
          }}
        />
      </Modal>
    </Grid>
  );
}
