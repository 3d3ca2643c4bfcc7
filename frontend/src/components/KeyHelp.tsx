import { ActionIcon, Group, Kbd, Modal, SimpleGrid, Text } from '@mantine/core';
import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { useKeys, type KeyBinding } from '@/lib/keys';

const SYMBOLS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
};

function spelling(key: string) {
  return key
    .split('+')
    .map((part) => SYMBOLS[part] ?? (part.length === 1 ? part.toUpperCase() : part))
    .join(' ');
}

/** Installs the key bindings, and lists them when the user presses `?`. */
export function KeyHelp({ bindings }: { bindings: KeyBinding[] }) {
  const [opened, setOpened] = useState(false);
  const all = [...bindings, { keys: ['?'], does: 'List the keys', run: () => setOpened(true) }];
  useKeys(all);
  return (
    <>
      <ActionIcon
        variant="default"
        size={30}
        aria-label="List the keys"
        title="Keys (?)"
        onClick={() => setOpened(true)}
      >
        <Keyboard size={16} />
      </ActionIcon>
      <Modal opened={opened} onClose={() => setOpened(false)} title="Keys" size={820}>
        <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing={8}>
          {all.map(({ keys, does }) => (
            <Group key={does} justify="space-between" wrap="nowrap">
              <Text size="sm">{does}</Text>
              <Group gap={4} wrap="nowrap" flex="none">
                {keys.map((key) => (
                  <Kbd key={key}>{spelling(key)}</Kbd>
                ))}
              </Group>
            </Group>
          ))}
        </SimpleGrid>
      </Modal>
    </>
  );
}
