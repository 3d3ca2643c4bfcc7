import { Autocomplete, Checkbox, Group, MultiSelect, Select } from '@mantine/core';
import { withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';
import { FINER_UNITS, isInteger } from '../times';
import type { TableColumn } from './ColumnFields';
import { groupKeys, namesIn, orderKey, withKey } from './spec';

const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];
const GAPS = { '': 'Fail the pin', ignore: 'Take the rows as consecutive', split: 'End windows at each gap' };

export function KeyFields({ editing, columns }: { editing: Editing; columns: TableColumn[] }) {
  const { spec, onChange } = editing;
  const names = columns.map(({ name }) => name);
  // Do not show the default group key if the table has no such column.
  const groups = groupKeys(spec).filter((name) => spec.group_key !== undefined || names.includes(name));
  const isOneGroup = spec.group_key !== undefined && groups.length === 0;
  const order = spec.order_key !== undefined || names.includes(orderKey(spec)) ? orderKey(spec) : null;
  const error = (field: string) =>
    spec[field] === undefined && specError(editing, [field]) ? 'Choose from the columns.' : specError(editing, [field]);
  return (
    <>
      <MultiSelect
        size="xs"
        label="Group by"
        placeholder={groups.length > 0 ? undefined : isOneGroup ? 'Nothing' : 'What names an episode or a series'}
        data={[...new Set([...names, ...groups])]}
        value={groups}
        onChange={(chosen) => onChange(withKey(spec, 'group_key', chosen))}
        error={error('group_key')}
      />
      {groups.length === 0 && (
        <Checkbox
          size="xs"
          label="No id column: all rows are one series"
          checked={isOneGroup}
          onChange={() => onChange(withValue(spec, ['group_key'], isOneGroup ? undefined : []))}
        />
      )}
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
      <TimeFields editing={editing} type={columns.find(({ name }) => name === order)?.type} />
      <SpecSelect label="Missing rows" editing={editing} path={['gaps']} choices={GAPS} />
    </>
  );
}

/** The fields for a time as order key. Each is shown if the key's type needs it, or if it is already set. */
function TimeFields({ editing, type }: { editing: Editing; type: string | undefined }) {
  const { spec, onChange } = editing;
  const [freq] = namesIn(spec.freq);
  const hasUnit = spec.time_unit != null || (freq !== undefined && isInteger(type));
  const holdsInstants = spec.time_unit != null || /LOCAL TIME ZONE|^STRING/.test(type ?? '');
  const hasZone = spec.timezone != null || (holdsInstants && /^\d*[DdBWMQYA]/.test(freq ?? ''));
  return (
    (hasUnit || hasZone) && (
      <Group align="start" gap="xs" grow>
        {hasUnit && (
          <SpecSelect
            label="Time unit"
            editing={editing}
            path={['time_unit']}
            choices={{ '': 'None, or years', s: 'Seconds', ...FINER_UNITS }}
          />
        )}
        {hasZone && (
          <Autocomplete
            size="xs"
            label="Time zone"
            placeholder="The file's own, else UTC"
            limit={8}
            data={ZONES}
            value={namesIn(spec.timezone)[0] ?? ''}
            onChange={(zone) => onChange(withValue(spec, ['timezone'], zone || undefined))}
            error={specError(editing, ['timezone'])}
          />
        )}
      </Group>
    )
  );
}
