import { Group, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A thing's main figures in one row. A fact with no value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <Paper px="md" py="xs">
      <Group component="dl" m={0} align="start" style={{ columnGap: 40 }}>
        {Object.entries(facts)
          .filter(([, value]) => value !== undefined && value !== null)
          .map(([label, value]) => (
            <div key={label}>
              <Text component="dt" size="xs" c="dimmed">
                {label}
              </Text>
              <Text component="dd" size="sm" fw={500}>
                {value}
              </Text>
            </div>
          ))}
      </Group>
    </Paper>
  );
}
