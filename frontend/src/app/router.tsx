import { createBrowserRouter, Navigate } from 'react-router';
import { ROOT_PATH } from '@/api/root';
import { takeRememberedPage } from '@/features/access/provider';
import { DatasetPage, Review, Workbench } from './pages/DatasetPage';
import { DatasetsPage } from './pages/DatasetsPage';
import { CrashPage, NotFoundPage, OnlyFor } from './pages/ErrorPages';
import { ImportPage } from './pages/ImportPage';
import { JobPage, JobsPage } from './pages/JobPages';
import { NewDatasetPage } from './pages/NewDatasetPage';
import { RunPage, RunsPage } from './pages/RunPages';
import { StoragePage, TokensPage } from './pages/ServerPages';
import { TablePage, TablesPage } from './pages/TablePages';
import { VersionPage } from './pages/VersionPage';
import { Shell } from './Shell';

const pages = [
  { path: '/', element: <Navigate to={takeRememberedPage() ?? '/datasets'} replace /> },
  { path: '/datasets', Component: DatasetsPage },
  { path: '/datasets/:name', element: <DatasetPage view={Workbench} /> },
  { path: '/datasets/:name/review', element: <DatasetPage view={Review} /> },
  {
    path: '/new-dataset',
    element: (
      <OnlyFor role="curator">
        <NewDatasetPage />
      </OnlyFor>
    ),
  },
  { path: '/versions/:id', Component: VersionPage },
  { path: '/runs', Component: RunsPage },
  { path: '/runs/:id', Component: RunPage },
  { path: '/tables', Component: TablesPage },
  { path: '/tables/:name', Component: TablePage },
  {
    path: '/import',
    element: (
      <OnlyFor role="curator">
        <ImportPage />
      </OnlyFor>
    ),
  },
  { path: '/jobs', Component: JobsPage },
  { path: '/jobs/:id', Component: JobPage },
  { path: '/storage', Component: StoragePage },
  {
    path: '/tokens',
    element: (
      <OnlyFor role="admin">
        <TokensPage />
      </OnlyFor>
    ),
  },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter(
  [{ Component: Shell, children: [{ ErrorBoundary: CrashPage, children: pages }] }],
  { basename: ROOT_PATH },
);
