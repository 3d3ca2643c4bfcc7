import { ActionIcon, Group, Input, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { ArrowUp, Plus, X } from 'lucide-react';
import type { JsonObject } from '@/lib/json';
import { inPlainWords } from '@/lib/wording';
import { codecs } from '../codecs';
import { itemEditing, SpecInput, type Editing } from '../SpecInput';
import type { TableColumn } from './ColumnFields';
import { ACTION } from './presets';
import { stepsOf } from './spec';
import { StepFields } from './StepFields';
import { columnsAt, newStep, numberColumns, OPS, STEP_PRESETS, withStepPreset, withSteps, type Op } from './steps';

/** The steps that are applied to each window, in order. */
export function TransformFields({ editing, columns }: { editing: Editing; columns: TableColumn[] }) {
  const { spec, errors, onChange } = editing;
  const steps = stepsOf(spec);
  const stored = numberColumns(columns);
  const set = (changed: JsonObject[]) => onChange(withSteps(spec, changed));
  if (stored.length === 0 && steps.length === 0) {
    return null;
  }
  return (
    <Stack gap={6} role="group" aria-label="Transforms">
      <Group justify="space-between">
        <Text size="xs" fw={600}>
          Transforms
        </Text>
        {stored.includes(ACTION) && (
          <NativeSelect
            size="xs"
            aria-label="Use a policy's steps"
            data={[{ value: '', label: "Use a policy's steps" }, ...STEP_PRESETS.map(({ name }) => name)]}
            value=""
            onChange={({ target }) =>
              STEP_PRESETS.filter(({ name }) => name === target.value).forEach((preset) =>
                onChange(withStepPreset(spec, preset, columns)),
              )
            }
          />
        )}
      </Group>
      {steps.map((step, index) => {
        const fault = errors.find(({ pointer }) => pointer === `/spec/transforms/${index}`);
        return (
          <Paper key={index} p="xs" role="group" aria-label={`Step ${index + 1}`}>
            <Group gap={2} wrap="nowrap">
              <Text size="xs" fw={600} mr="auto">
                {index + 1}. {Object.entries(OPS).find(([op]) => op === step.op)?.[1]}
              </Text>
              {index > 0 && (
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  aria-label="Do this step earlier"
                  onClick={() => set(steps.toSpliced(index, 1).toSpliced(index - 1, 0, step))}
                >
                  <ArrowUp size={15} />
                </ActionIcon>
              )}
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label="Remove this step"
                onClick={() => set(steps.toSpliced(index, 1))}
              >
                <X size={15} />
              </ActionIcon>
            </Group>
            <StepFields
              editing={itemEditing(editing, ['transforms'], index, (changed) => set(steps.with(index, changed)))}
              served={columnsAt(spec, columns, index)}
              stored={stored}
            />
            {fault && <Input.Error data-fault>{inPlainWords(fault.detail, fault.pointer)}</Input.Error>}
          </Paper>
        );
      })}
      <NativeSelect
        size="xs"
        aria-label="Add a step"
        leftSection={<Plus size={14} />}
        data={[{ value: '', label: 'Add a step' }, ...Object.entries(OPS).map(([value, label]) => ({ value, label }))]}
        value=""
        onChange={({ target }) => set([...steps, newStep(target.value as Op, columnsAt(spec, columns, steps.length))])}
      />
      {(steps.some(({ op }) => op === 'normalize') || spec.statistics_from !== undefined) && (
        <SpecInput
          label="Statistics from"
          placeholder="These samples, or another version's id"
          editing={editing}
          path={['statistics_from']}
          codec={codecs.text}
        />
      )}
    </Stack>
  );
}
