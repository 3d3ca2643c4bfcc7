import { Checkbox, MultiSelect, SimpleGrid } from '@mantine/core';
import { withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';
import { namesIn } from './spec';
import type { Op } from './steps';

const METHODS = { mean_std: 'Mean and std', min_max: 'Min and max', quantile: 'Quantiles, 1% and 99%' };
const ROTATIONS = {
  euler_xyz: 'Euler angles, xyz',
  rotvec: 'Rotation vector',
  quat_xyzw: 'Quaternion, xyzw',
  quat_wxyz: 'Quaternion, wxyz',
  rot6d: 'Two matrix rows, 6D',
};

interface Props {
  /** Of the one step. */
  editing: Editing;
  /** The columns that the step may change, and those that it may be relative to. */
  served: string[];
  stored: string[];
}

export function StepFields({ editing, served, stored }: Props) {
  const { spec: step, onChange } = editing;
  const choice = (label: string, field: string, choices: Record<string, string>) => (
    <SpecSelect label={label} editing={editing} path={[field]} choices={choices} />
  );
  const columnOf = (label: string, field: string, names: string[]) =>
    choice(label, field, Object.fromEntries(names.map((name) => [name, name])));
  const dimensions = (label: string, field: string, placeholder = 'All, or such as 0..5') => (
    <SpecInput label={label} placeholder={placeholder} editing={editing} path={[field]} codec={codecs.dimensions} />
  );
  const op = step.op as Op;
  return (
    <SimpleGrid cols={2} spacing="xs" verticalSpacing={4}>
      {op === 'concat' ? (
        <>
          <MultiSelect
            size="xs"
            label="Join, in this order"
            data={[...new Set([...served, ...namesIn(step.columns)])]}
            value={namesIn(step.columns)}
            onChange={(columns) => onChange({ ...step, columns })}
            error={specError(editing, ['columns'])}
          />
          <SpecInput label="Into" editing={editing} path={['into']} codec={codecs.text} />
        </>
      ) : (
        columnOf('Of', 'column', served)
      )}
      {(op === 'relative' || op === 'relative_pose') && columnOf("To the anchor's", 'to', stored)}
      {op === 'normalize' && choice('By', 'method', METHODS)}
      {['select', 'relative', 'rotation', 'normalize'].includes(op) && dimensions('Dimensions', 'dims')}
      {op === 'relative' && dimensions('Its dimensions', 'to_dims', 'The same')}
      {op === 'relative_pose' && (
        <>
          {dimensions('Position', 'position', '0..2')}
          {dimensions('Rotation', 'rotation', '3..5')}
          {choice('Form', 'format', ROTATIONS)}
        </>
      )}
      {op === 'rotation' && choice('From', 'from', ROTATIONS)}
      {op === 'rotation' && choice('To', 'to', ROTATIONS)}
      {op === 'pad' && <SpecInput label="Width" editing={editing} path={['width']} codec={codecs.number} />}
      {op === 'normalize' && (
        <>
          <SpecInput label="Clip at ±" placeholder="No bound" editing={editing} path={['clip']} codec={codecs.number} />
          <Checkbox
            size="xs"
            mt={4}
            label="Each offset apart"
            checked={step.per_offset === true}
            onChange={({ target }) => onChange(withValue(step, ['per_offset'], target.checked || undefined))}
          />
        </>
      )}
    </SimpleGrid>
  );
}
