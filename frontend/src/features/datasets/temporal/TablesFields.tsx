import { Button, Checkbox, Group, MultiSelect, NativeSelect, Stack, Text } from '@mantine/core';
import { Failure } from '@/components/Failure';
import { sameJson, withValue } from '@/lib/json';
import { useGuesses } from '../api';
import { specError, type Editing } from '../SpecInput';
import { linksOf, nameOf, tablesOf, textAt, withGuesses, withLink, withTables, type Link } from './spec';

interface Props {
  editing: Editing;
  tables: string[];
  /** By the spec's name for a table. */
  columns: Map<string, string[]>;
}

export function TablesFields({ editing, tables, columns }: Props) {
  const { spec, onChange } = editing;
  const chosen = tablesOf(spec);
  const guesses = useGuesses(Object.fromEntries(Object.entries(chosen).filter(([, table]) => tables.includes(table))));
  const suggested = guesses.data && withGuesses(spec, guesses.data);
  const offered: (Link & { overlap?: number })[] = [
    ...(guesses.data?.links ?? []),
    ...linksOf(spec)
      .filter(([name]) => !guesses.data?.links.some((link) => nameOf(spec, link) === name))
      .map(([, link]) => link),
  ];

  function toggle(link: Link) {
    const name = nameOf(spec, link);
    onChange(name === undefined ? withLink(spec, link) : { links: {}, ...withValue(spec, ['links', name], undefined) });
  }

  const column = (table: string, field: string, label: string) => {
    const value = textAt(spec, 'tables', table, field) ?? '';
    return (
      <NativeSelect
        size="xs"
        w={112}
        aria-label={`${label} of ${table}`}
        value={value}
        error={specError(editing, ['tables', table, field])}
        data={[
          { value: '', label: `No ${label.toLowerCase()}` },
          ...new Set([...(columns.get(table) ?? []), value].filter(Boolean)),
        ]}
        onChange={(event) => onChange(withValue(spec, ['tables', table, field], event.target.value || undefined))}
      />
    );
  };

  return (
    <>
      <MultiSelect
        size="xs"
        label="Tables"
        searchable
        data={[...new Set([...tables, ...Object.values(chosen)])]}
        value={[...new Set(Object.values(chosen))]}
        onChange={(names) => onChange(withTables(spec, names))}
      />
      {suggested && !sameJson(suggested, spec) && (
        <Button size="xs" variant="light" onClick={() => onChange(suggested)}>
          Use the suggested keys, times and links
        </Button>
      )}
      <Failure title="Could not suggest links" error={guesses.error} />
      {Object.keys(chosen).map((table) => (
        <Group key={table} gap={6} wrap="nowrap" align="start">
          <Text size="xs" flex={1} py={6} truncate title={table}>
            {table}
          </Text>
          {column(table, 'primary_key', 'Key')}
          {column(table, 'time', 'Time')}
        </Group>
      ))}
      {offered.length > 0 && (
        <Stack gap={6} role="group" aria-label="Links">
          <Text size="xs" fw={600}>
            Links
          </Text>
          {offered.map((link, index) => (
            <Checkbox
              key={index}
              size="xs"
              label={`${link.from}.${link.column} to ${link.to}`}
              checked={nameOf(spec, link) !== undefined}
              onChange={() => toggle(link)}
              description={
                link.overlap !== undefined && `${Math.round(100 * link.overlap)}% of its first values are keys there`
              }
            />
          ))}
        </Stack>
      )}
    </>
  );
}
