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
      description="Copies a LeRobot dataset, or Parquet, CSV, JSON Lines or Arrow files, into a table. All rows arrive at once, or none do."
    >
      <ImportForm
        target={table}
        onStarted={setJob}
        job={job && <JobCard key={job} id={job} renderResult={(result) => <JobResult result={result} />} />}
      />
    </Page>
  );
}
