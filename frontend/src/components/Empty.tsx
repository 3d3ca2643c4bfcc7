import { Button, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay, type Role } from '@/api/session';

interface Props {
  title: string;
  /** Tells the user what to do next. */
  children: ReactNode;
  action?: { label: string; to: string; needs?: Role };
}

export function Empty({ title, children, action }: Props) {
  const may = useMay();
  return (
    <Paper p="xl">
      <Stack align="center" gap={6}>
        <Text fw={600}>{title}</Text>
        <Text c="dimmed" size="sm" ta="center" maw={480}>
          {children}
        </Text>
        {action && may(action.needs ?? 'viewer') && (
          <Button component={Link} to={action.to} mt="xs">
            {action.label}
          </Button>
        )}
      </Stack>
    </Paper>
  );
}
