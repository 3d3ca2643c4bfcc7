import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useAction } from '@/api/action';
import { api, body } from '@/api/client';
import { formatCount } from '@/lib/format';
import { hasPreview, previewQuery, startImport, type NewImport, type PreviewRequest } from './api';

/** What a user should agree to before an import starts, since each is easy to do by mistake. */
async function doubtsAbout(request: NewImport, previewed: PreviewRequest, queries: QueryClient) {
  // A source that cannot be previewed fails in its job, with the same message.
  const preview = hasPreview(previewed)
    ? await queries.query({ ...previewQuery(previewed), staleTime: Infinity }).catch(() => undefined)
    : undefined;
  const warned = (code: string) => preview?.warning_codes.includes(code);
  const doubts = [
    warned('CAMERA_LEFT_OUT') &&
      'Some cameras have no video files, so the table will have no pictures of them. An overwrite can bring them later.',
    warned('FILES_UNRELATED') && 'The files look like different tables, and they will all go into this one.',
  ];
  if (request.mode === 'overwrite') {
    const { rows } = await body(api.GET('/api/v1/tables/{table}', { params: { path: { table: request.table } } }));
    doubts.unshift(
      `This replaces the ${formatCount(rows, 'row')} of ${request.table}. Pinned versions keep theirs, and the table's history can undo it.`,
    );
  }
  return doubts.filter((doubt) => typeof doubt === 'string');
}

/** Starts imports, and first asks about one that may not be meant. */
export function useImporting(onStarted: (jobIds: string[]) => void) {
  const queries = useQueryClient();
  const [asked, setAsked] = useState<{ request: NewImport; doubts: string[] }>();

  const start = useAction({
    mutationFn: async ({ requests, previewed }: { requests: NewImport[]; previewed?: PreviewRequest }) => {
      const [request] = requests;
      const doubts = request && previewed ? await doubtsAbout(request, previewed, queries) : [];
      setAsked(request && doubts.length > 0 ? { request, doubts } : undefined);
      const ids: string[] = [];
      for (const each of doubts.length > 0 ? [] : requests) {
        ids.push((await startImport(each)).id);
        onStarted([...ids]);
      }
    },
  });

  return {
    error: start.error,
    isStarting: start.isPending,
    doubts: asked?.doubts,
    propose: (request: NewImport, previewed: PreviewRequest) => start.mutate({ requests: [request], previewed }),
    confirm: () => asked && start.mutate({ requests: [asked.request] }),
    decline: () => {
      setAsked(undefined);
      start.reset();
    },
    startAll: (requests: NewImport[]) => start.mutate({ requests }),
    reset: start.reset,
  };
}
