import {
  Button,
  Checkbox,
  Grid,
  Group,
  Input,
  Modal,
  NativeSelect,
  Paper,
  SegmentedControl,
  Stack,
  TagsInput,
  TextInput,
} from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { errorAt, fieldErrors } from '@/api/client';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { withValue, type JsonObject } from '@/lib/json';
import { useImportPreview, useStartImport, type NewImport } from './api';
import { FolderPicker } from './FolderPicker';
import { ImportPreview } from './ImportPreview';
import { suggestTableName } from './tableName';
import { UploadButtons } from './UploadButtons';

type Mode = NonNullable<NewImport['mode']>;
type Format = NonNullable<NewImport['format']>;

const MODES: { value: Mode; label: string; effect: string }[] = [
  { value: 'create', label: 'Create', effect: 'Makes a new table, and stops if the name is taken.' },
  { value: 'append', label: 'Append', effect: 'Adds rows. LeRobot episodes that the table already has are left out.' },
  { value: 'overwrite', label: 'Overwrite', effect: "Replaces the table's rows. Pinned versions keep theirs." },
];
const FORMATS: { value: Format | ''; label: string }[] = [
  { value: '', label: 'Detect' },
  { value: 'lerobot', label: 'LeRobot' },
  { value: 'parquet', label: 'Parquet' },
  { value: 'csv', label: 'CSV or TSV' },
  { value: 'jsonl', label: 'JSON Lines' },
  { value: 'arrow', label: 'Arrow' },
  { value: 'gluonts', label: 'GluonTS' },
];

interface Props {
  /** An existing table to append to, or '' for none. */
  target: string;
  onStarted: (jobId: string) => void;
  /** The import that was started last. */
  job: ReactNode;
}

export function ImportForm({ target, onStarted, job }: Props) {
  const [source, setSourceText] = useState('');
  const [corrections, setCorrections] = useState<JsonObject>({});
  const [typedTable, setTypedTable] = useState(target || undefined);
  const [mode, setMode] = useState<Mode>(target ? 'append' : 'create');
  const [format, setFormat] = useState<Format | ''>('');
  const [skip, setSkip] = useState(false);
  const [exclude, setExclude] = useState<string[]>([]);
  const [browsing, setBrowsing] = useState(false);
  const start = useStartImport();
  const table = typedTable ?? suggestTableName(source);
  const errors = fieldErrors(start.error);

  const read = { source: source.trim(), format: format || undefined };
  const preview = useImportPreview({ ...read, options: corrections });
  const mayBeLeRobot = (format || (preview.preview?.format ?? (preview.isPossible ? '' : 'lerobot'))) === 'lerobot';
  const isLeRobot = (format || preview.preview?.format) === 'lerobot';
  const where = typeof corrections.where === 'string' ? corrections.where : undefined;

  function setSource(other: string) {
    setSourceText(other);
    setCorrections({});
  }

  function submit() {
    const lerobot = {
      on_error: skip ? ('skip' as const) : undefined,
      exclude: exclude.length > 0 ? exclude : undefined,
    };
    const request = { ...read, table: table.trim(), mode, options: mayBeLeRobot ? { ...lerobot, where } : corrections };
    start.mutate(request, { onSuccess: ({ id }) => onStarted(id) });
  }

  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 5 }}>
        <Paper p="md">
          <Form onSubmit={submit}>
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
            <UploadButtons onUploaded={setSource} />
            <TextInput
              label="Table"
              placeholder="database.name"
              required
              withAsterisk={false}
              value={table}
              onChange={(event) => setTypedTable(event.target.value)}
              error={errorAt(errors, '/table')}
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
              onChange={(event) => {
                setFormat(event.target.value as Format | '');
                setCorrections({});
              }}
            />
            {!isLeRobot && (
              <TextInput
                label="Only rows where"
                description="A SQL condition. Folders that it rules out, such as year=2023, are not opened."
                placeholder="year >= 2024"
                value={where ?? ''}
                onChange={(event) => setCorrections(withValue(corrections, ['where'], event.target.value || undefined))}
                error={errorAt(errors, '/options/where')}
              />
            )}
            {mayBeLeRobot && (
              <>
                <TagsInput
                  label="LeRobot features to leave out"
                  placeholder="Type a name, then Enter"
                  value={exclude}
                  onChange={setExclude}
                  error={errorAt(errors, '/options/exclude')}
                />
                <Checkbox
                  label="Skip LeRobot episodes that cannot be read, with a warning"
                  checked={skip}
                  onChange={(event) => setSkip(event.target.checked)}
                />
              </>
            )}
            {!errorAt(errors, '/source', '/table', '/options/exclude', '/options/where') && (
              <Failure title="Could not start the import" error={start.error} />
            )}
            <Group>
              <Button type="submit" loading={start.isPending}>
                Start import
              </Button>
            </Group>
          </Form>
        </Paper>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 7 }}>
        <Stack>
          {job}
          {preview.isPossible && <ImportPreview {...preview} options={corrections} onChange={setCorrections} />}
        </Stack>
      </Grid.Col>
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
