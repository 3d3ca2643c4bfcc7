import { CloseButton, Group, MultiSelect, NativeSelect, Paper } from '@mantine/core';
import { asObject, sameJson, valueAt, withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { SpecInput, type Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';
import { AggregateFields } from './AggregateFields';
import { freeName, tablesReached, textAt, timedSteps, type Columns } from './spec';

interface Props {
  editing: Editing;
  entity: string;
  columns: Columns;
}

/** The inputs of a sample: the entity's own columns, and summaries of its past rows. */
export function FeatureFields({ editing, entity, columns }: Props) {
  const { spec, onChange } = editing;
  const features = asObject(spec.features);
  const steps = timedSteps(spec, entity);
  const summaries = Object.entries(features).flatMap(([name, feature]) => {
    const path = namesIn(valueAt(feature, ['rows', 'path']));
    const from = steps.find(({ step }) => path.length === 1 && step === path[0]);
    return from && textAt(feature, 'agg') ? { name, table: from.target } : [];
  });

  function addSummary(step: string) {
    const name = freeName(`past_${steps.find((each) => each.step === step)?.target ?? 'rows'}`, features);
    onChange(withValue(spec, ['features', name], { agg: 'count', rows: { path: [step], window: ['-P365D', 'P0D'] } }));
  }

  return (
    <>
      <ColumnValues
        label={`Features from ${entity}`}
        editing={editing}
        path={['features']}
        columns={columns.get(entity)}
      />
      {summaries.map(({ name, table }) => (
        <Paper key={name} p={6} role="group" aria-label={`Feature ${name}`}>
          <Group justify="space-between" fz="xs" fw={600}>
            {name}
            <CloseButton
              aria-label={`Remove ${name}`}
              onClick={() => onChange(withValue(spec, ['features', name], undefined))}
            />
          </Group>
          <AggregateFields editing={editing} path={['features', name]} columns={columns.get(table) ?? []}>
            <SpecInput
              label="Window"
              editing={editing}
              path={['features', name, 'rows', 'window']}
              codec={codecs.window}
            />
          </AggregateFields>
        </Paper>
      ))}
      {steps.length > 0 && (
        <NativeSelect
          size="xs"
          aria-label="Add a feature from past rows"
          value=""
          data={[
            { value: '', label: 'Add a feature from past rows' },
            ...steps.map(({ step, target }) => ({ value: step, label: `${target}, through ${step}` })),
          ]}
          onChange={(event) => addSummary(event.target.value)}
        />
      )}
    </>
  );
}

/** The columns that the nodes of the first neighbourhood carry, for each table that it reaches. */
export function NodeFields({ editing, entity, columns }: Props) {
  const [name, neighbourhood] = Object.entries(asObject(editing.spec.neighborhoods))[0] ?? [];
  return (
    name !== undefined &&
    [...new Set([entity, ...tablesReached(editing.spec, neighbourhood)])].map((table) => (
      <ColumnValues
        key={table}
        label={`Fields of ${table}`}
        editing={editing}
        path={['neighborhoods', name, 'fields', table]}
        columns={columns.get(table)}
      />
    ))
  );
}

/** Chooses the columns that are passed on as they are. Computed values in the same place stay. */
function ColumnValues({
  label,
  editing,
  path,
  columns = [],
}: {
  label: string;
  editing: Editing;
  path: string[];
  columns?: { name: string }[];
}) {
  const values = Object.entries(asObject(valueAt(editing.spec, path)));
  const plain = values.filter(([name, value]) => sameJson(value, { column: name })).map(([name]) => name);
  const computed = values.filter(([name]) => !plain.includes(name));
  const offered = columns.map(({ name }) => name).filter((name) => !computed.some(([other]) => other === name));

  function choose(names: string[]) {
    const all = [...names.map((name) => [name, { column: name }]), ...computed];
    editing.onChange(withValue(editing.spec, path, all.length > 0 ? Object.fromEntries(all) : undefined));
  }

  return (
    <MultiSelect
      size="xs"
      label={label}
      placeholder={plain.length === 0 ? 'No columns' : undefined}
      data={[...new Set([...offered, ...plain])]}
      value={plain}
      onChange={choose}
    />
  );
}
