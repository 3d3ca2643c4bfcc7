import { Divider, Group, NativeSelect, Stack } from '@mantine/core';
import { isWithin, type FieldError } from '@/api/client';
import { asObject, pointerOf, valueAt, withValue, type JsonObject } from '@/lib/json';
import { useColumns } from '../api';
import { codecs } from '../codecs';
import { HiddenFields } from '../HiddenFields';
import { itemEditing, specError, SpecInput, type Editing } from '../SpecInput';
import { HopFields } from './HopFields';
import { LabelFields } from './LabelFields';
import { SameDayWarning } from './SameDayWarning';
import { tablesOf, textAt } from './spec';
import { withoutStale } from './stale';
import { TablesFields } from './TablesFields';
import { FeatureFields, NodeFields } from './ValueFields';

const SHOWN = ['tables', 'links', 'entity/table', 'anchors/schedule', 'neighborhoods', 'labels', 'features'];
const SCHEDULE = ['anchors', 'schedule'];

export function isShownInTemporalForm({ pointer }: FieldError, spec: JsonObject) {
  const [neighbourhood = ''] = Object.keys(asObject(spec.neighborhoods));
  return (
    isWithin(pointer, pointerOf(['spec', 'neighborhoods', neighbourhood, 'window'])) ||
    /^\/spec\/(entity\/table|anchors\/schedule\/0\/(start|end|every)|tables\/[^/]+\/(primary_key|time|time_unit))$/.test(
      pointer,
    )
  );
}

export function TemporalForm({ editing: given, tables }: { editing: Editing; tables: string[] }) {
  const editing = { ...given, onChange: (edited: JsonObject) => given.onChange(withoutStale(edited, given.spec)) };
  const { spec, onChange } = editing;
  const chosen = tablesOf(spec);
  const columns = useColumns(Object.entries(chosen).filter(([, table]) => tables.includes(table)));
  const entity = textAt(spec, 'entity', 'table') ?? '';
  const stretches = [valueAt(spec, SCHEDULE) ?? []].flat();
  const schedule = itemEditing(editing, SCHEDULE, 0, (first) =>
    onChange(withValue(spec, SCHEDULE, stretches.toSpliced(0, 1, first))),
  );

  return (
    <Stack gap="sm">
      <TablesFields editing={editing} tables={tables} columns={columns} />
      {Object.keys(chosen).length > 0 && (
        <>
          <Divider />
          <NativeSelect
            size="xs"
            label="Entity"
            value={entity}
            data={[{ value: '', label: 'Choose the table to predict for' }, ...Object.keys(chosen)]}
            error={entity === '' ? undefined : specError(editing, ['entity', 'table'])}
            onChange={(event) => onChange(withValue(spec, ['entity', 'table'], event.target.value || undefined))}
          />
          {(spec.anchors === undefined || stretches.length > 0) && (
            <Group gap="xs" grow align="start">
              <SpecInput
                label="First anchor"
                placeholder="2024-01-01"
                editing={schedule}
                path={['start']}
                codec={codecs.text}
              />
              <SpecInput
                label="Last anchor"
                placeholder="2024-12-31"
                editing={schedule}
                path={['end']}
                codec={codecs.text}
              />
              <SpecInput label="Every" placeholder="P30D" editing={schedule} path={['every']} codec={codecs.text} />
            </Group>
          )}
        </>
      )}
      {entity !== '' && (
        <>
          <LabelFields editing={editing} entity={entity} columns={columns} />
          <Divider />
          <FeatureFields editing={editing} entity={entity} columns={columns} />
          <Divider />
          <HopFields editing={editing} entity={entity} />
          <NodeFields editing={editing} entity={entity} columns={columns} />
          <SameDayWarning editing={editing} />
        </>
      )}
      <HiddenFields spec={spec} shown={SHOWN} />
    </Stack>
  );
}
