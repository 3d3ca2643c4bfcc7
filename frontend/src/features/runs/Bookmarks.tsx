import { Button, Group, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { Allowed, AllowedIfOwn } from '@/components/Allowed';
import { ConfirmButton } from '@/components/ConfirmButton';
import { PagedTable } from '@/components/DataTable';
import { Failure } from '@/components/Failure';
import { Form } from '@/components/Form';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatInteger, formatTime } from '@/lib/format';
import { useIntegerParameter } from '@/lib/url';
import { deleteBookmark, useAddBookmark, useBookmarks, type Run } from './api';

/** Steps that people have marked. They have no effect on the trainer. */
export function Bookmarks({ run }: { run: Run }) {
  const [step] = useIntegerParameter('step');
  const [name, setName] = useState('');
  const query = useBookmarks(run.id);
  const add = useAddBookmark(run.id);
  const form = (
    <Allowed to="trainer">
      <Form onSubmit={() => add.mutate({ step, name: name.trim() || undefined })}>
        <Group gap="xs">
          <TextInput
            size="xs"
            aria-label="Bookmark name"
            placeholder="Name (optional)"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
          <Button size="xs" type="submit" variant="default" loading={add.isPending}>
            Bookmark step {formatInteger(step)}
          </Button>
        </Group>
      </Form>
    </Allowed>
  );
  return (
    <Section title="Bookmarks" actions={form}>
      <Failure title="Could not add the bookmark" error={add.error} />
      <PagedTable
        what="bookmarks"
        query={query}
        keyOf={({ id }) => id}
        columns={[
          {
            title: 'Step',
            numeric: true,
            cell: (mark) => <TextLink to={`?step=${mark.step}`}>{formatInteger(mark.step)}</TextLink>,
          },
          { title: 'Name', cell: (mark) => mark.name },
          { title: 'By', cell: (mark) => mark.author },
          { title: 'Added', cell: (mark) => formatTime(mark.created_at) },
          {
            title: 'Actions',
            cell: (mark) => (
              <AllowedIfOwn author={mark.author}>
                <ConfirmButton
                  small
                  verb="Delete"
                  what={`the bookmark on step ${mark.step}`}
                  consequence="The run and its checkpoints stay as they are."
                  act={() => deleteBookmark(run.id, mark.id).then(() => query.refetch())}
                />
              </AllowedIfOwn>
            ),
          },
        ]}
        empty={
          <Text size="sm" c="dimmed">
            A bookmark helps people find a step again. It never changes where the trainer resumes.
          </Text>
        }
      />
    </Section>
  );
}
