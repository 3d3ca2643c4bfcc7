import { Button, Group, Kbd, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { Form } from '@/components/Form';

const MOST_CHOICES = 9;

interface Props {
  label: string;
  verb: string;
  choices: string[];
  isRequired?: boolean;
  onChoose: (text: string) => void;
}

/** A form for a short text that is typed, or picked from earlier ones by its number. */
export function NumberedChoice({ label, verb, choices, isRequired = false, onChoose }: Props) {
  const [typed, setTyped] = useState('');
  const listed = [...new Set(choices)].slice(0, MOST_CHOICES);
  const numbered = /^\d$/.test(typed.trim()) ? listed[Number(typed) - 1] : undefined;
  const isMissing = isRequired && typed.trim() === '';
  return (
    <Form onSubmit={() => isMissing || onChoose((numbered ?? typed).trim())}>
      <TextInput
        label={label}
        description={`Type a ${label.toLowerCase()}${listed.length > 0 ? ' or its number' : ''}, and press Enter.`}
        autoFocus
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <SimpleGrid cols={2} spacing={6}>
        {listed.map((choice, index) => (
          <Button
            key={choice}
            variant={choice === numbered ? 'light' : 'default'}
            size="xs"
            justify="start"
            leftSection={<Kbd size="xs">{index + 1}</Kbd>}
            onClick={() => onChoose(choice.trim())}
          >
            {choice}
          </Button>
        ))}
      </SimpleGrid>
      <Group justify="end">
        <Button type="submit" disabled={isMissing}>
          {verb}
        </Button>
      </Group>
    </Form>
  );
}
