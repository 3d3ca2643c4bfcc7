import { Select } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { useAction } from '@/api/action';
import { columnNames } from './api';
import { codecs } from './codecs';
import { onOtherTable } from './otherTable';
import { specError, SpecInput, type Editing } from './SpecInput';
import { namesIn, tableOf, withField } from './windows/spec';

export function QueryFields({ editing, tables, example }: { editing: Editing; tables: string[]; example: string }) {
  const table = tableOf(editing.spec);
  const latest = useRef(editing);
  useEffect(() => {
    latest.current = editing;
  });
  const change = useAction({
    mutationFn: columnNames,
    onSuccess: (columns, name) => latest.current.onChange(onOtherTable(latest.current.spec, name, columns)),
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
