import { Checkbox, Group, Input, Stack, Text } from '@mantine/core';
import { valueAt, withValue, type JsonObject } from '@/lib/json';
import { codecs } from '../codecs';
import { chosenColumns, keysOf, offsetsField, withColumns } from './spec';
import { specError, SpecInput, type Editing } from '../SpecInput';

export interface TableColumn {
  name: string;
  type: string;
  isCamera: boolean;
  /** For a number or a list of so many numbers, their names, or '' where they have none. */
  dimensions?: string[];
}

const INDENT = 28;

/** Whether a column holds bytes that could be image files, though the table does not mark it as a camera. */
export function mayHoldImages({ type, isCamera }: TableColumn) {
  return !isCamera && /^(BLOB|BYTES|(VAR)?BINARY\b|ROW<(.*, )?bytes (BYTES|(VAR)?BINARY)\b)/.test(type);
}

export function ColumnFields({ editing, columns }: { editing: Editing; columns: TableColumn[] }) {
  const { spec, onChange } = editing;
  const names = columns.map(({ name }) => name);
  const chosen = chosenColumns(spec, names);
  const offsets = offsetsField(spec);
  // A chosen column that the table lacks stays listed, so that it can be unticked.
  const listed = [...new Set([...names.filter((name) => !keysOf(spec).includes(name)), ...chosen])];
  const error = specError(editing, ['columns']);

  function toggle(name: string) {
    onChange(withColumns(spec, chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]));
  }

  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text size="xs" fw={600}>
          Columns
        </Text>
        <Text size="xs" c="dimmed">
          {offsets === 'frame_offsets' && 'Offsets, such as 0..15 or -1, 0'}
          {offsets === 'delta_timestamps' && 'Offsets in seconds'}
        </Text>
      </Group>
      {error && <Input.Error>{error}</Input.Error>}
      {listed.map((name) => (
        <Stack key={name} gap={4}>
          <Group gap="xs" wrap="nowrap" align="start">
            <Checkbox
              flex={1}
              size="xs"
              py={7}
              label={name}
              styles={{ label: { overflowWrap: 'anywhere' } }}
              checked={chosen.includes(name)}
              onChange={() => toggle(name)}
            />
            {chosen.includes(name) && offsets !== 'window_size' && (
              <SpecInput
                w={140}
                aria-label={`Offsets of ${name}`}
                placeholder="0"
                editing={editing}
                path={[offsets, name]}
                codec={offsets === 'frame_offsets' ? codecs.offsets : codecs.seconds}
              />
            )}
          </Group>
          {chosen.includes(name) && (
            <ImageFields editing={editing} column={columns.find((column) => column.name === name)} />
          )}
        </Stack>
      ))}
    </Stack>
  );
}

function ImageFields({ editing, column }: { editing: Editing; column: TableColumn | undefined }) {
  if (!column || !mayHoldImages(column)) {
    return column?.isCamera && <PixelFields editing={editing} camera={column.name} />;
  }
  const path = ['images', column.name];
  const isNamed = valueAt(editing.spec, path) != null;
  // Even an empty `images` entry makes the server decode the bytes as frames, so keep it without crop and size.
  const keepingEntry = (spec: JsonObject) => editing.onChange(withValue(spec, path, valueAt(spec, path) ?? {}));
  return (
    <>
      <Checkbox
        size="xs"
        pl={INDENT}
        label="Image files: serve as frames"
        aria-label={`Serve ${column.name} as frames`}
        checked={isNamed}
        onChange={() => editing.onChange(withValue(editing.spec, path, isNamed ? undefined : {}))}
      />
      {isNamed && <PixelFields editing={{ ...editing, onChange: keepingEntry }} camera={column.name} />}
    </>
  );
}

function PixelFields({ editing, camera }: { editing: Editing; camera: string }) {
  const prefix = (label: string) => ({
    leftSection: (
      <Text size="xs" c="dimmed">
        {label}
      </Text>
    ),
    leftSectionWidth: 48,
    leftSectionPointerEvents: 'none' as const,
    'aria-label': `${label} ${camera}`,
  });
  return (
    <Group gap="xs" wrap="nowrap" align="start" pl={INDENT}>
      <SpecInput
        flex={1}
        {...prefix('Crop')}
        placeholder="top, left, h, w"
        editing={editing}
        path={['images', camera, 'crop']}
        codec={codecs.box}
      />
      <SpecInput
        w={140}
        {...prefix('Resize')}
        placeholder="h × w"
        editing={editing}
        path={['images', camera, 'resize']}
        codec={codecs.size}
      />
    </Group>
  );
}
