import { Progress } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, body, type Schemas } from '@/api/client';
import { Allowed } from '@/components/Allowed';
import { ConfirmButton } from '@/components/ConfirmButton';
import { DataTable } from '@/components/DataTable';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatBytes } from '@/lib/format';
import { links } from '@/lib/links';

type Totals = Schemas['StorageTotals'];

const CLEARABLE = {
  cache: 'Indexes and decoded frames are made again as they are needed, so the next reads are slower. No data is lost.',
  uploads:
    'Uploaded files are deleted, also those that somebody has not imported yet. Files that an import needs, or that were used in the last minute, stay.',
  exports: "Everybody's finished exports are deleted. A version can always be exported again.",
};

interface Part {
  name: string;
  isTable?: boolean;
  holds: string;
  bytes: number;
  action?: ReactNode;
}

/** Where the server's bytes are, the largest part first, each with the way to free it. */
export function StorageTotals({ renderTableAction }: { renderTableAction: (table: string) => ReactNode }) {
  const query = useQuery({
    queryKey: ['storage', 'totals'],
    queryFn: ({ signal }) => body(api.GET('/api/v1/storage/totals', { signal })),
  });

  const clearing = (part: keyof typeof CLEARABLE) => (
    <ConfirmButton
      small
      verb="Clear"
      what={`the ${part}`}
      consequence={CLEARABLE[part]}
      act={() => body(api.DELETE(`/api/v1/storage/${part}`)).then(() => query.refetch())}
    />
  );

  const partsOf = (totals: Totals): Part[] => [
    ...totals.tables.map(({ table, bytes }) => ({
      name: table,
      isTable: true,
      holds: 'A table, with its history',
      bytes,
      action: renderTableAction(table),
    })),
    { name: 'Cache', holds: 'Indexes and decoded frames', bytes: totals.cache, action: clearing('cache') },
    { name: 'Database', holds: 'Datasets, versions, runs and jobs', bytes: totals.database },
    {
      name: 'Uploads',
      holds: 'Files sent from browsers and clients',
      bytes: totals.uploads,
      action: clearing('uploads'),
    },
    { name: 'Exports', holds: 'Files to download', bytes: totals.exports, action: clearing('exports') },
    { name: 'Other', holds: "The rest of the server's home folder", bytes: totals.other },
  ];

  return (
    <Loaded query={query} what="the totals">
      {(totals) => <Parts parts={partsOf(totals).sort((a, b) => b.bytes - a.bytes)} />}
    </Loaded>
  );
}

function Parts({ parts }: { parts: Part[] }) {
  const total = parts.reduce((sum, { bytes }) => sum + bytes, 0);
  return (
    <Section title={`${formatBytes(total)} in all`}>
      <DataTable
        label="parts of the storage"
        rows={parts}
        keyOf={({ name }) => name}
        columns={[
          {
            title: 'Part',
            cell: ({ name, isTable }) => (isTable ? <TextLink to={links.table(name)}>{name}</TextLink> : name),
          },
          { title: 'Size', numeric: true, cell: ({ bytes }) => formatBytes(bytes) },
          {
            title: 'Share',
            cell: ({ bytes }) => <Progress w={120} aria-label="Share" value={(100 * bytes) / total} />,
          },
          { title: 'Holds', cell: ({ holds }) => holds },
          { title: 'Actions', cell: ({ action }) => <Allowed to="curator">{action}</Allowed> },
        ]}
      />
    </Section>
  );
}
