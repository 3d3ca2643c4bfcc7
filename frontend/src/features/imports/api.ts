import { useDebouncedValue } from '@mantine/hooks';
import { queryOptions, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api, body, fieldErrors, type Schemas } from '@/api/client';

export type NewImport = Schemas['NewImport'];
export type FolderEntry = Schemas['FolderEntry'];

/** Lists a folder, or with an empty path the import roots. */
export function useFolder(path: string) {
  return useInfiniteQuery({
    queryKey: ['folders', path],
    queryFn: ({ pageParam: cursor, signal }) =>
      body(api.GET('/api/v1/imports/browse', { params: { query: { path, cursor } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => ({ parent: pages[0]?.parent ?? '', entries: pages.flatMap((page) => page.items) }),
  });
}

export function startImport(request: NewImport) {
  return body(api.POST('/api/v1/imports', { body: request }));
}

export type PreviewRequest = Schemas['NewImportPreview'];

export function hasPreview({ source }: PreviewRequest) {
  return /^((upload|s3):\/\/|(?![a-z0-9]+:\/\/).)/i.test(source);
}

export function previewQuery(request: PreviewRequest) {
  return queryOptions({
    queryKey: ['import-previews', request],
    queryFn: ({ signal }) => body(api.POST('/api/v1/imports/preview', { body: request, signal })),
    gcTime: 0,
  });
}

const TYPING_PAUSE_MS = 400;

/** Previews files on the server or in S3. A source's last good preview stays on screen, so that a wrong option can be undone. */
export function useImportPreview(request: PreviewRequest) {
  const typed = JSON.stringify(request);
  const [settled] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const isPossible = hasPreview(request);
  const query = useQuery({ ...previewQuery(request), enabled: isPossible && settled === typed });
  const [last, setLast] = useState<{ source: string; preview: Schemas['ImportPreview'] }>();
  if (query.data && query.data !== last?.preview) {
    setLast({ source: request.source, preview: query.data });
  }
  return {
    isPossible,
    preview: last?.source === request.source ? last.preview : undefined,
    error: query.error,
    isReading: isPossible && query.isPending,
    /** The options that the server's error asks the user to set. */
    asked: fieldErrors(query.error).map(({ pointer }) => pointer.replace('/options/', '')),
  };
}
