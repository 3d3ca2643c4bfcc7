import { Select } from '@mantine/core';
import { codecs } from './codecs';
import { specError, SpecInput, type Editing } from './SpecInput';
import { namesIn, tableOf, withField } from './windows/spec';

export function QueryFields({ editing, tables, example }: { editing: Editing; tables: string[]; example: string }) {
  const table = tableOf(editing.spec);
  return (
    <>
      <Select
        size="xs"
        label="Table"
        placeholder="Choose a table"
        searchable
        allowDeselect={false}
        data={[...new Set([...tables, ...namesIn(table)])]}
        value={table ?? null}
        onChange={(name) => editing.onChange(withField(editing.spec, ['query', 'table'], name))}
        error={specError(editing, ['query', 'table'])}
      />
      <SpecInput
        label="Row filter"
        placeholder={`All rows, or such as ${example}`}
        editing={editing}
        path={['query', 'where']}
        codec={codecs.text}
      />
    </>
  );
}
