import { Button, Checkbox, CloseButton, Group, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { asObject, withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { SpecInput, type Editing } from '../SpecInput';

export function ConcatFields({ editing, first }: { editing: Editing; first: string | undefined }) {
  const { spec, onChange } = editing;
  const [added, setAdded] = useState('');
  const names = Object.keys(asObject(spec.concat));
  // A column with no parts stays, so that its field does not vanish while it is retyped.
  const keeping = (name: string): Editing => ({
    ...editing,
    onChange: (edited) => onChange(withValue(spec, ['concat', name], asObject(edited.concat)[name] ?? [])),
  });
  const name = added.trim();

  return (
    <Stack gap={6}>
      <Text size="xs" fw={600}>
        Join parts end to end
      </Text>
      {names.map((each) => (
        <Group key={each} gap="xs" wrap="nowrap" align="start">
          <SpecInput
            flex={1}
            label={`Parts of ${each}`}
            placeholder="Such as question, [10], answer"
            editing={keeping(each)}
            path={['concat', each]}
            codec={codecs.parts}
          />
          <CloseButton
            mt={25}
            aria-label={`Remove ${each}`}
            onClick={() => onChange(withValue(spec, ['concat', each], undefined))}
          />
        </Group>
      ))}
      <Group gap="xs" wrap="nowrap">
        <TextInput
          flex={1}
          size="xs"
          aria-label="Column to join into"
          placeholder="A column to join into, new or existing"
          value={added}
          onChange={(event) => setAdded(event.target.value)}
        />
        <Button
          size="xs"
          variant="default"
          disabled={name === '' || names.includes(name)}
          onClick={() => {
            onChange(withValue(spec, ['concat', name], first === undefined ? [] : [{ column: first }]));
            setAdded('');
          }}
        >
          Add
        </Button>
      </Group>
      {(names.length > 0 || spec.part_lengths !== undefined) && (
        <Checkbox
          size="xs"
          label="Give each part's length, for loss masks"
          checked={spec.part_lengths === true}
          onChange={(event) => onChange(withValue(spec, ['part_lengths'], event.target.checked || undefined))}
        />
      )}
    </Stack>
  );
}
