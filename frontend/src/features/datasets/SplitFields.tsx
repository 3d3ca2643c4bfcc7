import { Group, NativeSelect } from '@mantine/core';
import { asObject, valueAt } from '@/lib/json';
import { codecs } from './codecs';
import { namesIn, withField } from './windows/spec';
import { specError, SpecInput, type Editing } from './SpecInput';

export function SplitFields({ editing, hasTime = false }: { editing: Editing; hasTime?: boolean }) {
  const { spec, onChange } = editing;
  const byTime = valueAt(spec, ['splits', 'ranges']);
  const names = Object.keys(asObject(byTime ?? valueAt(spec, ['splits', 'fractions'])));
  const byGroups = valueAt(spec, ['splits', 'fractions']);
  return (
    <>
      {(byTime !== undefined || (hasTime && byGroups === undefined)) && (
        <SpecInput
          label="Splits by time"
          placeholder="None, or such as train ..2016-06-01, val 2016-06-01.."
          editing={editing}
          path={['splits', 'ranges']}
          codec={codecs.ranges}
        />
      )}
      <Group align="start" gap="xs" wrap="nowrap">
        {(byTime === undefined || byGroups !== undefined) && (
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
    </>
  );
}
