import { queryOptions, skipToken, useQuery } from '@tanstack/react-query';
import { api, body } from '@/api/client';
import type { EditQueue } from './edits/EditQueue';
import { Episodes, type Episode } from './Episodes';

/** Others' edits show within seconds, through the dataset's activity. This timer notices new rows in the table. */
const REFRESH_MS = 30_000;

export function useReview(name: string, version: string | undefined, queue: EditQueue) {
  return useQuery({
    queryKey: ['datasets', name, 'review', version],
    queryFn: async ({ signal }) => {
      // Only the changes saved before this request starts are certain to be in its response.
      const savedBefore = queue.snapshot().saved.length;
      const request = { params: { path: { name }, query: { version } }, signal };
      return { ...(await body(api.GET('/api/v1/datasets/{name}/review', request))), savedBefore };
    },
    refetchInterval: REFRESH_MS,
  });
}

export function galleryKey(version: string | undefined) {
  return ['versions', version, 'gallery'];
}

export function useEpisodes(id: string | undefined) {
  return useQuery({
    queryKey: galleryKey(id),
    queryFn: id
      ? async () => new Episodes(await body(api.GET('/api/v1/versions/{id}/gallery', { params: { path: { id } } })))
      : skipToken,
    staleTime: Infinity,
  });
}

export function signalsQuery(id: string, { firstRow: first, rows: count }: Episode) {
  return queryOptions({
    queryKey: ['versions', id, 'signals', first],
    queryFn: ({ signal }) =>
      body(api.GET('/api/v1/versions/{id}/signals', { params: { path: { id }, query: { first, count } }, signal })),
    staleTime: Infinity,
    structuralSharing: false,
    gcTime: 30_000,
  });
}

export function startQualityCheck(id: string) {
  return body(api.POST('/api/v1/versions/{id}/quality', { params: { path: { id } } }));
}

export function startSearchIndex(id: string, column: string) {
  return body(api.POST('/api/v1/versions/{id}/search/index', { params: { path: { id } }, body: { column } }));
}

const HITS = 2000;

/** Searches for rows like this one. In the unedited rows, a row's number is also its sample index. */
export function useSimilarRows(id: string, column: string, row: number, where: string) {
  return useQuery({
    queryKey: ['versions', id, 'search', column, row],
    queryFn: async () => {
      const request = { params: { path: { id } }, body: { column, like_samples: [row], k: HITS, where } };
      const { results, exact } = await body(api.POST('/api/v1/versions/{id}/search', request));
      return { hits: results[0]?.hits ?? [], isExact: exact };
    },
    staleTime: Infinity,
  });
}
