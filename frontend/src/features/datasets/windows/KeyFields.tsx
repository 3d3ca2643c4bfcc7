import { Group, MultiSelect, Select } from '@mantine/core';
import { codecs } from '../codecs';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { groupKeys, namesIn, orderKey, withKey } from './spec';

export function KeyFields({ editing, names }: { editing: Editing; names: string[] }) {
  const { spec, onChange } = editing;
  // A default that the table lacks would only have to be removed.
  const groups = groupKeys(spec).filter((name) => spec.group_key !== undefined || names.includes(name));
  const order = spec.order_key !== undefined || names.includes(orderKey(spec)) ? orderKey(spec) : null;
  const error = (field: string) =>
    spec[field] === undefined && specError(editing, [field]) ? 'Choose from the columns.' : specError(editing, [field]);
  return (
    <>
      <MultiSelect
        size="xs"
        label="Group by"
        placeholder={groups.length === 0 ? 'What names an episode or a series' : undefined}
        data={[...new Set([...names, ...groups])]}
        value={groups}
        onChange={(chosen) => onChange(withKey(spec, 'group_key', chosen))}
        error={error('group_key')}
      />
      <Group align="start" gap="xs" grow>
        <Select
          size="xs"
          label="Order by"
          placeholder="A step or a time"
          allowDeselect={false}
          data={[...new Set([...names, ...namesIn(order)])]}
          value={order}
          onChange={(name) => onChange(withKey(spec, 'order_key', namesIn(name)))}
          error={error('order_key')}
        />
        <SpecInput
          label="Period"
          placeholder="For times: h, D, W, M, Q"
          editing={editing}
          path={['freq']}
          codec={codecs.text}
        />
      </Group>
    </>
  );
}
