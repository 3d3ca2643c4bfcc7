import { Divider, Group, Stack } from '@mantine/core';
import { isWithin, type FieldError } from '@/api/client';
import { asObject, valueAt, withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { HiddenFields } from '../HiddenFields';
import { QueryFields } from '../QueryFields';
import { SpecInput, type Editing } from '../SpecInput';
import { SplitFields } from '../SplitFields';
import type { TableColumn } from '../windows/ColumnFields';
import { namesIn } from '../windows/spec';
import { ConcatFields } from './ConcatFields';
import { FilterFields } from './FilterFields';
import { NamesInput } from './NamesInput';
import { TokenizeFields } from './TokenizeFields';

const SHOWN = [
  'query/table',
  'query/where',
  'columns',
  'limits/rows',
  'splits/fractions',
  'split',
  'tokenize/columns',
  'tokenize/tokenizer',
  'filters',
  'chunk/columns',
  'chunk/max_length',
  'concat',
  'part_lengths',
  'rename',
  'length_columns',
];

/** Whether the form shows this error beside a field. An error inside a list or a map appears at its entry's field. */
export function isShownInSequencesForm({ pointer }: FieldError) {
  const isWhole = /^\/spec\/(concat|part_lengths|filters(\/\d+)?)$/.test(pointer);
  const isUnknown = /^\/spec\/filters\/\d+\/(?!(type|columns?|min|max)(\/|$))/.test(pointer);
  return !isWhole && !isUnknown && SHOWN.some((shown) => isWithin(pointer, `/spec/${shown}`));
}

export function SequencesForm({
  editing,
  tables,
  columns,
}: {
  editing: Editing;
  tables: string[];
  columns: TableColumn[];
}) {
  const { spec, onChange } = editing;
  const names = columns.map(({ name }) => name);
  const tokenized = namesIn(valueAt(spec, ['tokenize', 'columns']));
  const lists = columns
    .filter(({ name, type }) => /^(ARRAY|VECTOR)/.test(type) || tokenized.includes(name))
    .map(({ name }) => name);
  const served = (name: string) => spec.columns === undefined || namesIn(spec.columns).includes(name);
  const listOutputs = [...lists.filter(served), ...Object.keys(asObject(spec.concat))].map(
    (name) => namesIn(valueAt(spec, ['rename', name]))[0] ?? name,
  );

  return (
    <Stack gap="sm">
      <QueryFields editing={editing} tables={tables} example="lang = 'en'" />
      <Group align="start" gap="xs" wrap="nowrap">
        <NamesInput flex={1} label="Columns" placeholder="All" editing={editing} path={['columns']} names={names} />
        <SpecInput
          w={90}
          label="First rows"
          placeholder="All"
          editing={editing}
          path={['limits', 'rows']}
          codec={codecs.number}
        />
      </Group>
      <SplitFields editing={editing} />
      <Divider />
      <TokenizeFields
        editing={editing}
        names={columns.filter(({ type }) => /STRING|CHAR/.test(type)).map(({ name }) => name)}
      />
      <FilterFields editing={editing} names={names} />
      <Group align="start" gap="xs" wrap="nowrap">
        <NamesInput
          flex={1}
          label="Cut into pieces"
          placeholder="No columns"
          editing={editing}
          path={['chunk', 'columns']}
          names={lists}
          onChange={(chosen) =>
            onChange(
              withValue(
                spec,
                ['chunk'],
                chosen.length > 0 ? { max_length: 512, ...asObject(spec.chunk), columns: chosen } : undefined,
              ),
            )
          }
        />
        {spec.chunk !== undefined && (
          <SpecInput w={90} label="Longest" editing={editing} path={['chunk', 'max_length']} codec={codecs.number} />
        )}
      </Group>
      <ConcatFields editing={editing} first={lists[0]} />
      <Divider />
      <SpecInput
        label="Rename"
        placeholder="Nothing, or such as text = input_ids"
        editing={editing}
        path={['rename']}
        codec={codecs.renames}
      />
      <NamesInput
        label="Length of a sample"
        description="The sum of these lists' lengths. Runs with a token budget need it."
        placeholder="None"
        editing={editing}
        path={['length_columns']}
        names={listOutputs}
      />
      <HiddenFields spec={spec} shown={SHOWN} />
    </Stack>
  );
}
