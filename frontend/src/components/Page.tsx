import { Anchor, Group, Stack, Text, Title } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';

interface Props {
  title: string;
  parents?: { label: string; to: string }[];
  /** Badges and the like, beside the title. */
  status?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parents = [], status, description, actions, children }: Props) {
  return (
    <Stack gap="md">
      <title>{`${title} · Windrow`}</title>
      <div>
        <Group justify="space-between" mih={36}>
          <Group gap="xs">
            {parents.map(({ label, to }) => (
              <Fragment key={to}>
                <Anchor component={Link} to={to} c="dimmed" fz="h1">
                  {label}
                </Anchor>
                <Text c="dimmed" fz="h1" aria-hidden>
                  /
                </Text>
              </Fragment>
            ))}
            <Title order={1}>{title}</Title>
            {status}
          </Group>
          <Group gap="xs">{actions}</Group>
        </Group>
        {description && (
          <Text c="dimmed" size="sm" component="div">
            {description}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}
