import { Paper, SimpleGrid } from '@mantine/core';
import { Page } from '@/components/Page';
import { ImportForm } from '@/features/imports/ImportForm';
import { JobCard } from '@/features/jobs/JobCard';
import { useQueryParameter } from '@/lib/url';
import { JobResult } from './JobResult';

export function ImportPage() {
  const [job, setJob] = useQueryParameter('job');
  const [table] = useQueryParameter('table');
  return (
    <Page
      title="Import"
      description="Copies a LeRobot dataset or Parquet files into a table. All rows arrive at once, or none do."
    >
      <SimpleGrid cols={{ base: 1, md: 2 }} maw={1300} style={{ alignItems: 'start' }}>
        <Paper p="md">
          <ImportForm target={table} onStarted={setJob} />
        </Paper>
        {job && <JobCard key={job} id={job} renderResult={(result) => <JobResult result={result} />} />}
      </SimpleGrid>
    </Page>
  );
}
