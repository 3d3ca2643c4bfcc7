import { MultiSelect, type MultiSelectProps } from '@mantine/core';
import { valueAt, withValue } from '@/lib/json';
import { specError, type Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';

interface Props extends MultiSelectProps {
  editing: Editing;
  path: string[];
  names: string[];
}

/** A list of columns in a spec. With none chosen, the field is left out. */
export function NamesInput({ editing, path, names, placeholder, ...input }: Props) {
  const chosen = namesIn(valueAt(editing.spec, path));
  return (
    <MultiSelect
      size="xs"
      placeholder={chosen.length === 0 ? placeholder : undefined}
      data={[...new Set([...names, ...chosen])]}
      value={chosen}
      onChange={(value) => editing.onChange(withValue(editing.spec, path, value.length > 0 ? value : undefined))}
      error={specError(editing, path)}
      {...input}
    />
  );
}
