import { Group, Stack, Text } from '@mantine/core';
import { asObject, valueAt, withValue, type JsonObject } from '@/lib/json';
import { codecs } from '../codecs';
import { itemEditing, SpecInput, type Editing } from '../SpecInput';
import { stepsFrom } from './spec';

/** The fan-outs of the first neighbourhood. Each hop offers the steps that leave the tables of the one before. */
export function HopFields({ editing, entity }: { editing: Editing; entity: string }) {
  const { spec, onChange } = editing;
  const name = Object.keys(asObject(spec.neighborhoods))[0] ?? 'main';
  const path = ['neighborhoods', name, 'hops'];
  const hops = [valueAt(spec, path) ?? []].flat().map(asObject);
  const offers: string[][] = [];
  for (let reached = [entity]; reached.length > 0;) {
    const steps = stepsFrom(spec, reached);
    const hop = hops[offers.length] ?? {};
    offers.push([...new Set([...steps.map(({ step }) => step), ...Object.keys(hop)])]);
    reached = steps.filter(({ step }) => Object.hasOwn(hop, step)).map(({ target }) => target);
  }

  function set(index: number, hop: JsonObject) {
    const kept =
      Object.keys(hop).length === 0 && index >= hops.length - 1 ? hops.slice(0, index) : hops.toSpliced(index, 1, hop);
    // Without hops the form shows none of a neighbourhood's settings, so they go with the last hop.
    onChange(kept.length > 0 ? withValue(spec, path, kept) : withValue(spec, ['neighborhoods', name], undefined));
  }

  const fanOuts = offers.map(
    (steps, index) =>
      steps.length > 0 && (
        <Stack key={index} gap={4}>
          <Group justify="space-between">
            <Text size="xs" fw={600}>
              Hop {index + 1}
            </Text>
            {index === 0 && (
              <Text size="xs" c="dimmed">
                The latest so many rows; -1 for all
              </Text>
            )}
          </Group>
          {steps.map((step) => (
            <Group key={step} gap="xs" wrap="nowrap" align="start">
              <Text size="xs" flex={1} py={6} truncate>
                {step}
              </Text>
              <SpecInput
                w={112}
                aria-label={`Hop ${index + 1}, ${step}`}
                placeholder="None"
                path={[step]}
                codec={codecs.number}
                editing={itemEditing(editing, path, index, (hop) => set(index, hop))}
              />
            </Group>
          ))}
        </Stack>
      ),
  );
  return (
    <>
      {fanOuts}
      {valueAt(spec, ['neighborhoods', name]) !== undefined && (
        <SpecInput
          label="Neighbours' window"
          placeholder="All that are known, or such as -P30D, P0D"
          editing={editing}
          path={['neighborhoods', name, 'window']}
          codec={codecs.window}
        />
      )}
    </>
  );
}
