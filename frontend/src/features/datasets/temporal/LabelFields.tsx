import { NativeSelect, TextInput } from '@mantine/core';
import { asObject, valueAt, withValue } from '@/lib/json';
import { specError, type Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';
import { AggregateFields } from './AggregateFields';
import { textAt, timedSteps, type Columns } from './spec';

/** Edits the spec's first label, if that label aggregates the rows one step from the entity. */
export function LabelFields({ editing, entity, columns }: { editing: Editing; entity: string; columns: Columns }) {
  const { spec, onChange } = editing;
  const [name = 'target', label] = Object.entries(asObject(spec.labels))[0] ?? [];
  const path = namesIn(valueAt(label, ['rows', 'path']));
  const steps = timedSteps(spec, entity);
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
        <AggregateFields editing={editing} path={['labels', name]} columns={columns.get(chosen.target) ?? []}>
          <TextInput
            size="xs"
            label="Over the next"
            value={end}
            error={specError(editing, ['labels', name, 'rows', 'window'])}
            onChange={(event) => set(['rows', 'window'], [start, event.target.value])}
          />
        </AggregateFields>
      )}
    </>
  );
}
