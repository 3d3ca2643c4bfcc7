import { Group, NativeSelect, TextInput } from '@mantine/core';
import { asObject, valueAt, withValue } from '@/lib/json';
import { specError, type Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';
import { stepsFrom, textAt, type Columns } from './spec';

const AGGREGATES = ['count', 'count_distinct', 'sum', 'mean', 'min', 'max'];

/** Edits the spec's first label, if that label aggregates the rows one step from the entity. */
export function LabelFields({ editing, entity, columns }: { editing: Editing; entity: string; columns: Columns }) {
  const { spec, onChange } = editing;
  const [name = 'target', label] = Object.entries(asObject(spec.labels))[0] ?? [];
  const path = namesIn(valueAt(label, ['rows', 'path']));
  const steps = stepsFrom(spec, [entity]).filter(({ target }) => textAt(spec, 'tables', target, 'time'));
  const chosen = steps.find(({ step }) => path.length === 1 && step === path[0]);
  const [start = 'P0D', end = ''] = namesIn(valueAt(label, ['rows', 'window']));
  const set = (field: string[], value: unknown) => onChange(withValue(spec, ['labels', name, ...field], value));
  if (label !== undefined && (!chosen || !textAt(label, 'agg'))) {
    return null;
  }
  return (
    <>
      <NativeSelect
        size="xs"
        label="Label from"
        value={chosen?.step ?? ''}
        data={[{ value: '', label: 'None' }, ...steps.map(({ step }) => step)]}
        onChange={({ target: { value } }) =>
          set([], value === '' ? undefined : { agg: 'count', rows: { path: [value], window: [start, end || 'P30D'] } })
        }
      />
      {chosen && (
        <Group gap="xs" grow align="start">
          <NativeSelect
            size="xs"
            label="Summed up by"
            data={AGGREGATES}
            value={textAt(label, 'agg')}
            onChange={(event) => set(['agg'], event.target.value)}
          />
          <NativeSelect
            size="xs"
            label="Of"
            data={[{ value: '', label: 'Rows' }, ...(columns.get(chosen.target) ?? []).map((column) => column.name)]}
            value={textAt(label, 'column') ?? ''}
            onChange={(event) => set(['column'], event.target.value || undefined)}
          />
          <TextInput
            size="xs"
            label="Over the next"
            value={end}
            error={specError(editing, ['labels', name, 'rows', 'window']) !== undefined}
            onChange={(event) => set(['rows', 'window'], [start, event.target.value])}
          />
        </Group>
      )}
    </>
  );
}
