import { Box } from '@mantine/core';
import { CopyableId } from '@/components/CopyableId';
import { Page } from '@/components/Page';
import { JobCard } from '@/features/jobs/JobCard';
import { JobList } from '@/features/jobs/JobList';
import { usePathParameter } from '@/lib/url';
import { JobResult } from './JobResult';

export function JobsPage() {
  return (
    <Page title="Jobs">
      <JobList />
    </Page>
  );
}

export function JobPage() {
  const id = usePathParameter('id');
  return (
    <Page
      title="Job"
      parents={[{ label: 'Jobs', to: '/jobs' }]}
      status={<CopyableId value={id} label="the job's id" />}
    >
      <Box maw={760}>
        <JobCard id={id} renderResult={(job) => <JobResult job={job} />} />
      </Box>
    </Page>
  );
}
