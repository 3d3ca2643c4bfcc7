import { Group, NativeSelect } from '@mantine/core';
import { asObject, valueAt } from '@/lib/json';
import { codecs } from './codecs';
import { namesIn, withField } from './spec';
import { specError, SpecInput, type Editing } from './SpecInput';

export function SplitFields({ editing }: { editing: Editing }) {
  const { spec, onChange } = editing;
  const byTime = valueAt(spec, ['splits', 'ranges']);
  const names = Object.keys(asObject(byTime ?? valueAt(spec, ['splits', 'fractions'])));
  return (
    <Group align="start" gap="xs" wrap="nowrap">
      {byTime === undefined && (
        <SpecInput
          flex={1}
          label="Splits"
          placeholder="None, or such as train 0.9, val 0.1"
          editing={editing}
          path={['splits', 'fractions']}
          codec={codecs.fractions}
        />
      )}
      <NativeSelect
        size="xs"
        w={110}
        label="Split served"
        data={[{ value: '', label: 'All' }, ...new Set([...names, ...namesIn(spec.split)])]}
        value={namesIn(spec.split)[0] ?? ''}
        onChange={(event) => onChange(withField(spec, ['split'], event.target.value || undefined))}
        error={specError(editing, ['split'])}
      />
    </Group>
  );
}
