import { createBrowserRouter, Navigate } from 'react-router';
import { CrashPage, NotFoundPage } from './pages/ErrorPages';
import { ImportPage } from './pages/ImportPage';
import { JobPage, JobsPage } from './pages/JobPages';
import { Shell } from './Shell';

const pages = [
  { path: '/', element: <Navigate to="/import" replace /> },
  { path: '/import', Component: ImportPage },
  { path: '/jobs', Component: JobsPage },
  { path: '/jobs/:id', Component: JobPage },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter([
  { Component: Shell, children: [{ ErrorBoundary: CrashPage, children: pages }] },
]);
