import { Code } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { useStreams, type Topic } from '@/api/streams';
import { DataTable } from '@/components/DataTable';
import { Section } from '@/components/Section';
import { formatInteger, formatRate } from '@/lib/format';

const STAMPS = { none: 'None', unsound: 'Unreliable', sound: 'Sound' };

export function TopicList({ table }: { table: Schemas['Table'] }) {
  const { data } = useStreams(table);
  return (
    data && (
      <Section title="Topics">
        <DataTable
          label="topics"
          rows={data.topics}
          columns={[
            { title: 'Topic', cell: ({ topic }) => topic },
            { title: 'Type', cell: ({ type }) => <Code>{type}</Code> },
            { title: 'Messages', numeric: true, cell: ({ messages }) => formatInteger(messages) },
            { title: 'Rate', numeric: true, cell: ({ rate_hz }) => formatRate(rate_hz) },
            { title: 'Recordings', numeric: true, cell: ({ recordings }) => formatInteger(recordings) },
            { title: 'Header stamps', cell: ({ header_time }) => STAMPS[header_time] },
            { title: 'Content', cell: (topic) => <span title={content(topic)}>{content(topic)}</span> },
          ]}
        />
      </Section>
    )
  );
}

function content({ kind, size, unit, fields }: Topic) {
  return {
    image: `Pictures, ${size?.join(' × ') ?? ''}`,
    depth: `Depth in ${unit ?? ''}, ${size?.join(' × ') ?? ''}`,
    values: fields
      .map(({ path }) => path)
      .filter((path) => !path.startsWith('header.'))
      .join(', '),
    bytes: 'Bytes that could not be decoded',
  }[kind];
}
