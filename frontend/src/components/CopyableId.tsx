import { ActionIcon, CopyButton, Group, Text } from '@mantine/core';
import { Check, Copy } from 'lucide-react';

/** The start of an id or a hash, with a button that copies all of it. */
export function CopyableId({ value, label }: { value: string; label: string }) {
  return (
    <Group gap={4} wrap="nowrap" component="span" display="inline-flex">
      <Text span ff="monospace" size="xs" title={value}>
        {value.length > 13 ? `${value.slice(0, 13)}…` : value}
      </Text>
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <ActionIcon variant="subtle" color="gray" size="sm" aria-label={`Copy ${label}`} onClick={copy}>
            {copied ? <Check size={13} /> : <Copy size={13} />}
          </ActionIcon>
        )}
      </CopyButton>
    </Group>
  );
}
