import { Button, CloseButton, Group, NativeSelect, Paper, Select, Stack, Text } from '@mantine/core';
import { asObject, withValue, type JsonObject } from '@/lib/json';
import { codecs } from '../codecs';
import { itemEditing, specError, SpecInput, type Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';
import { NamesInput } from './NamesInput';

const TYPES = [
  { value: 'element_bytes', label: 'Bytes of each text are within' },
  { value: 'element_range', label: 'Each number is within' },
  { value: 'same_length', label: 'Lists are equally long' },
];

export function FilterFields({ editing, names }: { editing: Editing; names: string[] }) {
  const filters = [editing.spec.filters ?? []].flat().map(asObject);
  const set = (changed: JsonObject[]) =>
    editing.onChange(withValue(editing.spec, ['filters'], changed.length > 0 ? changed : undefined));

  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Text size="xs" fw={600}>
          Filters
        </Text>
        <Button size="compact-xs" h={24} variant="default" onClick={() => set([...filters, { type: 'element_bytes' }])}>
          Add a filter
        </Button>
      </Group>
      {filters.map((_filter, index) => (
        <Filter
          key={index}
          number={index + 1}
          editing={itemEditing(editing, ['filters'], index, (filter) => set(filters.with(index, filter)))}
          names={names}
          onRemove={() => set(filters.toSpliced(index, 1))}
        />
      ))}
    </Stack>
  );
}

function Filter({
  number,
  editing,
  names,
  onRemove,
}: {
  number: number;
  editing: Editing;
  names: string[];
  onRemove: () => void;
}) {
  const { spec: filter, onChange } = editing;
  return (
    <Paper p={6} role="group" aria-label={`Filter ${number}`}>
      <Stack gap={6}>
        <Group gap="xs" wrap="nowrap" align="start">
          <NativeSelect
            flex={1}
            size="xs"
            aria-label="Keep a row if"
            data={TYPES}
            value={namesIn(filter.type)[0]}
            error={specError(editing, ['type'])}
            onChange={(event) => onChange({ type: event.target.value })}
          />
          <CloseButton aria-label="Remove the filter" onClick={onRemove} />
        </Group>
        {filter.type === 'same_length' ? (
          <NamesInput aria-label="Lists" placeholder="Columns" editing={editing} path={['columns']} names={names} />
        ) : (
          <Group gap="xs" wrap="nowrap" align="start">
            <Select
              flex={1}
              size="xs"
              aria-label="Column"
              placeholder="Column"
              allowDeselect={false}
              data={[...new Set([...names, ...namesIn(filter.column)])]}
              value={namesIn(filter.column)[0] ?? null}
              error={specError(editing, ['column'])}
              onChange={(column) => onChange({ ...filter, column })}
            />
            <SpecInput
              w={70}
              aria-label="Least"
              placeholder="Least"
              editing={editing}
              path={['min']}
              codec={codecs.number}
            />
            <SpecInput
              w={70}
              aria-label="Most"
              placeholder="Most"
              editing={editing}
              path={['max']}
              codec={codecs.number}
            />
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
