import { Button, Divider, Group, Input, MultiSelect, SegmentedControl, Select, Stack, Text } from '@mantine/core';
import { isWithin, type FieldError } from '@/api/client';
import { asObject, sameJson, type JsonObject } from '@/lib/json';
import { codecs } from './codecs';
import { ColumnFields, type TableColumn } from './ColumnFields';
import { ACTION, PRESETS, withPreset } from './presets';
import { groupKeys, namesIn, offsetsField, orderKey, tableOf, withField, withKey } from './spec';
import { specError, SpecInput, type Editing } from './SpecInput';
import { SplitFields } from './SplitFields';

const BOUNDARIES = [
  { value: 'drop', label: 'Drop', effect: 'Leaves out windows that reach past their group.' },
  { value: 'pad', label: 'Pad', effect: "Fills in past a group's ends, and marks the padding." },
  { value: 'error', label: 'Error', effect: 'Fails if a window reaches past its group.' },
];

const SHOWN = [
  'columns',
  'frame_offsets',
  'delta_timestamps',
  'window_size',
  'images',
  'boundary',
  'tail',
  'stride',
  'anchor_where',
  'group_key',
  'order_key',
  'skip_anchors/head',
  'skip_anchors/tail',
  'splits/fractions',
  'split',
  'query/table',
  'query/where',
];

const NESTED = ['query', 'skip_anchors', 'splits'];

/** Whether the form shows this error beside a field. */
export function isShownInForm({ pointer }: FieldError, spec: JsonObject, columns: TableColumn[]) {
  const [field = '', column, setting] = pointer
    .split('/')
    .slice(2)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const chosen = columns.find(
    ({ name }) => name === column && (!Array.isArray(spec.columns) || spec.columns.includes(name)),
  );
  if (field === 'images') {
    return chosen?.isCamera === true && (setting === 'crop' || setting === 'resize');
  }
  if (field === 'frame_offsets' || field === 'delta_timestamps') {
    return chosen !== undefined && field === offsetsField(spec);
  }
  return SHOWN.some((shown) => isWithin(pointer, `/spec/${shown}`));
}

function hiddenFields(spec: JsonObject) {
  return Object.keys(spec)
    .flatMap((field) =>
      NESTED.includes(field) ? Object.keys(asObject(spec[field])).map((key) => `${field}/${key}`) : field,
    )
    .filter((field) => !SHOWN.includes(field));
}

interface Props {
  editing: Editing;
  tables: string[];
  columns: TableColumn[];
}

export function WindowsForm({ editing, tables, columns }: Props) {
  const { spec, onChange } = editing;
  const table = tableOf(spec);
  const boundaryField = spec.tail == null ? 'boundary' : 'tail';
  const boundary = namesIn(spec[boundaryField])[0] ?? 'drop';
  const keyNames = columns.filter(({ isCamera }) => !isCamera).map(({ name }) => name);
  const hidden = hiddenFields(spec);
  return (
    <Stack gap="sm">
      <Select
        size="xs"
        label="Table"
        placeholder="Choose a table"
        searchable
        allowDeselect={false}
        data={[...new Set([...tables, ...namesIn(table)])]}
        value={table ?? null}
        onChange={(name) => onChange(withField(spec, ['query', 'table'], name))}
        error={specError(editing, ['query', 'table'])}
      />
      <SpecInput
        label="Row filter"
        placeholder="All rows, or such as episode_index < 40"
        editing={editing}
        path={['query', 'where']}
        codec={codecs.text}
      />
      <Divider />
      {keyNames.includes(ACTION) && (
        <Group gap={6} role="group" aria-label="Presets">
          <Text size="xs" fw={600} mr="auto">
            Presets
          </Text>
          {PRESETS.map((preset) => {
            const applied = withPreset(
              spec,
              preset,
              columns.map(({ name }) => name),
            );
            const isApplied = sameJson(applied, spec);
            return (
              <Button
                key={preset.name}
                size="compact-xs"
                h={24}
                variant={isApplied ? 'filled' : 'default'}
                aria-pressed={isApplied}
                title={preset.about}
                onClick={() => onChange(applied)}
              >
                {preset.name}
              </Button>
            );
          })}
        </Group>
      )}
      {offsetsField(spec) === 'window_size' && (
        <SpecInput label="Window size" editing={editing} path={['window_size']} codec={codecs.number} />
      )}
      <ColumnFields editing={editing} columns={columns} />
      <Divider />
      <Group align="start" gap="xs" wrap="nowrap">
        <Input.Wrapper
          flex={1}
          size="xs"
          label="Boundary"
          labelElement="div"
          description={BOUNDARIES.find(({ value }) => value === boundary)?.effect}
          error={specError(editing, [boundaryField])}
        >
          <SegmentedControl
            aria-label="Boundary"
            size="xs"
            fullWidth
            mb={4}
            data={BOUNDARIES}
            value={boundary}
            onChange={(value) => onChange(withField(spec, [boundaryField], value))}
          />
        </Input.Wrapper>
        <SpecInput w={90} label="Stride" placeholder="1" editing={editing} path={['stride']} codec={codecs.number} />
      </Group>
      <SpecInput
        label="Anchor filter"
        placeholder="All anchors, or such as frame_index >= 10"
        editing={editing}
        path={['anchor_where']}
        codec={codecs.text}
      />
      <Group align="start" gap="xs" grow>
        <SpecInput
          label="Skip first anchors"
          placeholder="0"
          editing={editing}
          path={['skip_anchors', 'head']}
          codec={codecs.number}
        />
        <SpecInput
          label="Skip last anchors"
          placeholder="0"
          editing={editing}
          path={['skip_anchors', 'tail']}
          codec={codecs.number}
        />
      </Group>
      <SplitFields editing={editing} />
      <Group align="start" gap="xs" grow>
        <MultiSelect
          size="xs"
          label="Group by"
          data={[...new Set([...keyNames, ...groupKeys(spec)])]}
          value={groupKeys(spec)}
          onChange={(names) => onChange(withKey(spec, 'group_key', names))}
          error={specError(editing, ['group_key'])}
        />
        <Select
          size="xs"
          label="Order by"
          allowDeselect={false}
          data={[...new Set([...keyNames, orderKey(spec)])]}
          value={orderKey(spec)}
          onChange={(name) => onChange(withKey(spec, 'order_key', namesIn(name)))}
          error={specError(editing, ['order_key'])}
        />
      </Group>
      {hidden.length > 0 && (
        <Text size="xs" c="dimmed">
          Also set, in the JSON view: {hidden.join(', ').replaceAll('/', '.')}.
        </Text>
      )}
    </Stack>
  );
}
