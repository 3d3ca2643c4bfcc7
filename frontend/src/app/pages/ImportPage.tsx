import { Page } from '@/components/Page';
import { ImportForm } from '@/features/imports/ImportForm';
import { JobCard } from '@/features/jobs/JobCard';
import { useTableNames } from '@/features/tables/api';
import { useQueryParameter } from '@/lib/url';
import { JobResult } from './JobResult';

export function ImportPage() {
  const [jobs, setJobs] = useQueryParameter('job');
  const tables = useTableNames().data;
  const [table] = useQueryParameter('table');
  return (
    <Page
      title="Import"
      description="Copies MCAP files, ROS bags, episodes in LeRobot, HDF5, RLDS or zarr format, or Parquet, CSV, JSON Lines or Arrow files, into a table. All rows arrive at once, or none do."
    >
      <ImportForm
        target={table}
        tables={tables}
        onStarted={(ids) => setJobs(ids.join())}
        jobs={jobs
          .split(',')
          .filter(Boolean)
          .map((id) => (
            <JobCard key={id} id={id} renderResult={(job) => <JobResult job={job} />} />
          ))}
      />
    </Page>
  );
}
