import { Button, Divider, Group, Input, SegmentedControl, Stack, Text } from '@mantine/core';
import { isWithin, type FieldError, type Schemas } from '@/api/client';
import { sameJson, type JsonObject } from '@/lib/json';
import { codecs } from '../codecs';
import { HiddenFields } from '../HiddenFields';
import { QueryFields } from '../QueryFields';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { SplitFields } from '../SplitFields';
import { AlignFields } from './AlignFields';
import { ColumnFields, mayHoldImages, type TableColumn } from './ColumnFields';
import { KeyFields } from './KeyFields';
import { ACTION, PRESETS, withPreset } from './presets';
import { keysOf, namesIn, offsetsField, withField } from './spec';
import { TransformFields } from './TransformFields';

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
  'freq',
  'timezone',
  'time_unit',
  'gaps',
  'splits/ranges',
  'skip_anchors/head',
  'skip_anchors/tail',
  'splits/fractions',
  'split',
  'query/table',
  'query/where',
  'transforms',
  'statistics_from',
  ...['fps', 'clock', 'max_gap_s', 'on_gap', 'task', 'episodes', 'columns'].map((field) => `align/${field}`),
];

/** Whether the form shows this error beside a field. */
export function isShownInForm({ pointer, detail }: FieldError, spec: JsonObject, columns: TableColumn[]) {
  const [field = '', column, setting] = pointer
    .split('/')
    .slice(2)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  const chosen = columns.find(
    ({ name }) => name === column && (!Array.isArray(spec.columns) || spec.columns.includes(name)),
  );
  if (field === 'images') {
    return (
      chosen !== undefined && (chosen.isCamera || mayHoldImages(chosen)) && (setting === 'crop' || setting === 'resize')
    );
  }
  if (field === 'frame_offsets' || field === 'delta_timestamps') {
    return chosen !== undefined && field === offsetsField(spec);
  }
  if (field === 'transforms') {
    return column !== undefined && setting !== 'op' && !detail.includes(' is not a known field');
  }
  return pointer === '/spec/align'
    ? spec.align === undefined
    : SHOWN.some((shown) => isWithin(pointer, `/spec/${shown}`));
}

interface Props {
  editing: Editing;
  tables: string[];
  columns: TableColumn[];
  table: Schemas['Table'] | undefined;
}

export function WindowsForm({ editing, tables, columns, table }: Props) {
  const { spec, onChange } = editing;

  const boundaryField = spec.tail == null ? 'boundary' : 'tail';
  const boundary = namesIn(spec[boundaryField])[0] ?? 'drop';
  const keyColumns = columns.filter(({ isCamera }) => !isCamera);
  const keyNames = keyColumns.map(({ name }) => name);
  // Robot data has the default keys; for other tables they are the first thing to choose.
  const needsKeys = columns.length > 0 && !keysOf({}).every((key) => keyNames.includes(key));
  const keys = <KeyFields editing={editing} columns={keyColumns} />;
  return (
    <Stack gap="sm">
      <QueryFields editing={editing} tables={tables} example="episode_index < 40" />
      {table?.holds_streams && <AlignFields editing={editing} table={table} />}
      {needsKeys && keys}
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
      <SplitFields editing={editing} hasTime={needsKeys} />
      <TransformFields editing={editing} columns={columns} />
      {!needsKeys && keys}
      <HiddenFields spec={spec} shown={SHOWN} />
    </Stack>
  );
}
