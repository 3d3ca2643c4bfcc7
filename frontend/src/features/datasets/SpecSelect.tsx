import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { valueAt, withValue } from '@/lib/json';
import { specError, type Editing } from './SpecInput';
import { namesIn } from './windows/spec';

interface Props extends NativeSelectProps {
  editing: Editing;
  path: string[];
  /** Maps each value to its label. Choosing the value '' removes the field from the spec. */
  choices: Record<string, string>;
}

export function SpecSelect({ editing, path, choices, ...select }: Props) {
  const value = namesIn(valueAt(editing.spec, path))[0] ?? '';
  const labels = Object.entries({ ...choices, [value]: choices[value] ?? value });
  return (
    <NativeSelect
      size="xs"
      {...select}
      data={labels.map(([each, label]) => ({ value: each, label }))}
      value={value}
      error={specError(editing, path)}
      onChange={(event) => editing.onChange(withValue(editing.spec, path, event.target.value || undefined))}
    />
  );
}
