import type { Job } from '@/api/jobs';
import { PagedTable, type TableColumn } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { progressText } from '@/components/JobProgress';
import { TextLink } from '@/components/TextLink';
import { formatDuration, formatTime } from '@/lib/format';
import { links } from '@/lib/links';
import { useJobs } from './api';
import { JobState } from './JobState';

const COLUMNS: TableColumn<Job>[] = [
  { title: 'Job', cell: (job) => <TextLink to={links.job(job.id)}>{job.title}</TextLink> },
  { title: 'State', cell: (job) => <JobState job={job} /> },
  { title: 'Progress', numeric: true, cell: progressText },
  { title: 'Warnings', numeric: true, cell: (job) => job.warnings.length },
  {
    title: 'Took',
    numeric: true,
    cell: ({ started_at, finished_at }) =>
      started_at && finished_at && formatDuration(Date.parse(finished_at) - Date.parse(started_at)),
  },
  { title: 'By', cell: (job) => job.author },
  { title: 'Submitted', cell: (job) => formatTime(job.created_at) },
];

export function JobList() {
  const empty = (
    <Empty title="No jobs yet" action={{ label: 'Import data', to: '/import', needs: 'curator' }}>
      Imports and pins run as jobs, and are listed here with their progress.
    </Empty>
  );
  return <PagedTable what="jobs" query={useJobs()} columns={COLUMNS} empty={empty} />;
}
