import { Select } from '@mantine/core';
import { useAction } from '@/api/action';
import { withValue } from '@/lib/json';
import { fetchTable } from './api';
import { codecs } from './codecs';
import { onOtherTable } from './otherTable';
import { specError, SpecInput, useLatest, type Editing } from './SpecInput';
import { alignedColumns } from './windows/align';
import { namesIn, tableOf, withField } from './windows/spec';

export function QueryFields({ editing, tables, example }: { editing: Editing; tables: string[]; example: string }) {
  const table = tableOf(editing.spec);
  const latest = useLatest(editing);
  const change = useAction({
    mutationFn: fetchTable,
    onSuccess: ({ name, columns, holds_streams }) => {
      const { spec, onChange } = latest.current;
      // Other recordings often have the same topics, so their alignment stays.
      const isAligned = holds_streams && spec.align !== undefined;
      const names = (isAligned ? alignedColumns(spec) : columns).map((column) => column.name);
      onChange(onOtherTable(isAligned ? spec : withValue(spec, ['align'], undefined), name, names));
    },
  });
  const choose = (name: string) =>
    table === undefined ? editing.onChange(withField(editing.spec, ['query', 'table'], name)) : change.mutate(name);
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
        onChange={(name) => name !== null && name !== table && choose(name)}
        error={change.error?.message ?? specError(editing, ['query', 'table'])}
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
