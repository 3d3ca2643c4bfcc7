import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';

const AGGREGATES = {
  count: 'count',
  count_distinct: 'count of distinct',
  sum: 'sum',
  mean: 'mean',
  min: 'min',
  max: 'max',
};

interface Props {
  editing: Editing;
  /** Where the label or the feature is in the spec. */
  path: string[];
  /** Those of the table whose rows it sums up. */
  columns: { name: string }[];
  /** The field of its window. */
  children: ReactNode;
}

/** How a label or a feature sums up some rows. */
export function AggregateFields({ editing, path, columns, children }: Props) {
  const choices = { '': 'Rows', ...Object.fromEntries(columns.map(({ name }) => [name, name])) };
  return (
    <Group gap="xs" grow align="start">
      <SpecSelect label="Summed up by" editing={editing} path={[...path, 'agg']} choices={AGGREGATES} />
      <SpecSelect label="Of" editing={editing} path={[...path, 'column']} choices={choices} />
      {children}
    </Group>
  );
}
