import {
  Button,
  Checkbox,
  Group,
  Input,
  Modal,
  NativeSelect,
  SegmentedControl,
  TagsInput,
  TextInput,
} from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { errorAt, fieldErrors } from '@/api/client';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { useStartImport, type NewImport } from './api';
import { FolderPicker } from './FolderPicker';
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
];

interface Props {
  /** An existing table to append to, or the empty text. */
  target: string;
  onStarted: (jobId: string) => void;
}

export function ImportForm({ target, onStarted }: Props) {
  const [source, setSource] = useState('');
  const [typedTable, setTypedTable] = useState(target || undefined);
  const [mode, setMode] = useState<Mode>(target ? 'append' : 'create');
  const [format, setFormat] = useState<Format | ''>('');
  const [skip, setSkip] = useState(false);
  const [exclude, setExclude] = useState<string[]>([]);
  const [browsing, setBrowsing] = useState(false);
  const start = useStartImport();
  const table = typedTable ?? suggestTableName(source);
  const errors = fieldErrors(start.error);

  function submit() {
    const lerobot = {
      on_error: skip ? ('skip' as const) : undefined,
      exclude: exclude.length > 0 ? exclude : undefined,
    };
    const options = format === 'parquet' ? undefined : lerobot;
    const request = { source: source.trim(), table: table.trim(), mode, format: format || undefined, options };
    start.mutate(request, { onSuccess: (job) => onStarted(job.id) });
  }

  return (
    <>
      <Form onSubmit={submit}>
        <Group align="start" gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            label="Source"
            description="A folder or file on the server, or hf://owner/name for a dataset on the Hugging Face Hub."
            required
            withAsterisk={false}
            value={source}
            onChange={(event) => setSource(event.target.value)}
            error={errorAt(errors, '/source')}
          />
          <Button variant="default" mt={25} leftSection={<FolderOpen size={16} />} onClick={() => setBrowsing(true)}>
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
        <Input.Wrapper label="Mode" labelElement="div" description={MODES.find(({ value }) => value === mode)?.effect}>
          <SegmentedControl aria-label="Mode" fullWidth mb={4} data={MODES} value={mode} onChange={setMode} />
        </Input.Wrapper>
        <NativeSelect
          label="Format"
          data={FORMATS}
          value={format}
          onChange={(event) => setFormat(event.target.value as Format | '')}
        />
        {format !== 'parquet' && (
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
        {!errorAt(errors, '/source', '/table', '/options/exclude') && (
          <Failure title="Could not start the import" error={start.error} />
        )}
        <Group>
          <Button type="submit" loading={start.isPending}>
            Start import
          </Button>
        </Group>
      </Form>
      <Modal opened={browsing} onClose={() => setBrowsing(false)} title="Choose a source" size="lg">
        <FolderPicker
          onPick={(path) => {
            setSource(path);
            setBrowsing(false);
          }}
        />
      </Modal>
    </>
  );
}
