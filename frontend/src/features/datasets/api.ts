import { useDebouncedValue, useTimeout } from '@mantine/hooks';
import {
  keepPreviousData,
  queryOptions,
  useInfiniteQuery,
  useQueries,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { File } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useAction } from '@/api/action';
import { api, ApiError, body, type Schemas } from '@/api/client';
import { listOptions } from '@/api/paging';
import { upload } from '@/api/upload';
import { formatInstant } from '@/lib/format';
import { valueAt, type JsonObject } from '@/lib/json';

/** A dataset, with the ETag that a save must send as If-Match. */
export type Dataset = Schemas['Dataset'] & { etag: string | undefined };
/** Casts a draft to the spec type without checking it. The server validates it. */
export function asSpec(draft: JsonObject) {
  return draft as Schemas['DatasetSpec'];
}

export type Preview = Schemas['Version'];

async function withEtag(call: Parameters<typeof body<Schemas['Dataset']>>[0]): Promise<Dataset> {
  const dataset = await body(call);
  return { ...dataset, etag: (await call).response.headers.get('ETag') ?? undefined };
}

export function useDatasets() {
  return useInfiniteQuery(
    listOptions(['datasets'], (cursor) => body(api.GET('/api/v1/datasets', { params: { query: { cursor } } }))),
  );
}

export function datasetQuery(name: string) {
  return queryOptions({
    queryKey: ['datasets', name],
    queryFn: () => withEtag(api.GET('/api/v1/datasets/{name}', { params: { path: { name } }, cache: 'no-store' })),
  });
}

export function useDataset(name: string) {
  return useQuery(datasetQuery(name));
}

export type Revision = Schemas['Revision'];

export function useRevisions({ name, revision }: Dataset) {
  return useInfiniteQuery({
    ...listOptions(['datasets', name, 'revisions', revision], (cursor) =>
      body(api.GET('/api/v1/datasets/{name}/revisions', { params: { path: { name }, query: { cursor, limit: 30 } } })),
    ),
    placeholderData: keepPreviousData,
  });
}

export function restoreRevision({ name, etag }: Dataset, revision: number) {
  const params = { path: { name, revision }, header: { 'If-Match': etag } };
  return body(api.POST('/api/v1/datasets/{name}/revisions/{revision}/restore', { params }));
}

export function latestVersion(name: string) {
  return body(api.GET('/api/v1/datasets/{name}/versions/{number}', { params: { path: { name, number: 'latest' } } }));
}

export function useCreateDataset() {
  const queries = useQueryClient();
  return useAction({
    mutationFn: (dataset: Schemas['NewDataset']) => withEtag(api.POST('/api/v1/datasets', { body: dataset })),
    onSuccess: (dataset) => queries.setQueryData(['datasets', dataset.name], dataset),
  });
}

export function useSaveDataset() {
  const queries = useQueryClient();
  return useAction({
    mutationFn: ({ name, kind, spec, description, etag }: Dataset) =>
      withEtag(
        api.PUT('/api/v1/datasets/{name}', {
          params: { path: { name }, header: { 'If-Match': etag } },
          body: { kind, spec, description },
        }),
      ),
    onSuccess: (dataset) => {
      queries.setQueryData(['datasets', dataset.name], dataset);
      void queries.invalidateQueries({ queryKey: ['datasets', dataset.name, 'review'] });
    },
  });
}

export function deleteDataset(name: string) {
  return body(api.DELETE('/api/v1/datasets/{name}', { params: { path: { name } } }));
}

export async function storeTokenizer(file: File) {
  const source = await upload([file], () => undefined, new AbortController().signal);
  return body(api.POST('/api/v1/tokenizers', { body: { source } }));
}

export function useGuesses(tables: Record<string, string>) {
  return useQuery({
    queryKey: ['link-guesses', tables],
    queryFn: ({ signal }) => body(api.POST('/api/v1/link-guesses', { body: { tables }, signal })),
    enabled: Object.keys(tables).length > 0,
  });
}

/** Loads the columns of some tables. Each pair is a table's name in the spec and its name in the catalog. */
export function useColumns(tables: [string, string][]) {
  const found = useQueries({
    queries: [...new Set(tables.map(([, name]) => name))].map((name) => ({
      queryKey: ['tables', name, 'columns'],
      queryFn: () => fetchTable(name),
    })),
  });
  return new Map(
    tables.map(([alias, name]) => [alias, found.find(({ data }) => data?.name === name)?.data?.columns ?? []]),
  );
}

const TYPING_PAUSE_MS = 300;

/** Previews a spec as it is typed. The last good preview stays while a later spec is checked or refused. */
export function usePreview(kind: string, spec: JsonObject, enabled: boolean) {
  const [settled] = useDebouncedValue(spec, TYPING_PAUSE_MS);
  const query = useQuery({
    queryKey: ['previews', kind, settled],
    queryFn: ({ signal }) => body(api.POST('/api/v1/previews', { body: { kind, spec: asSpec(settled) }, signal })),
    enabled: enabled && settled === spec,
    gcTime: 0,
  });
  const [lastGood, setLastGood] = useState<Preview>();
  if (query.data && query.data !== lastGood) {
    setLastGood(query.data);
  }
  return {
    preview: lastGood,
    error: query.error,
    isChecking: enabled && (settled !== spec || query.isPending),
    retry: query.refetch,
  };
}

const ACTIVITY_MS = 2000;

/** Reloads all that is shown of a dataset whenever anybody changes it. */
export function useLiveDataset(name: string) {
  const queries = useQueryClient();
  const { data } = useQuery({
    queryKey: ['activity', name],
    queryFn: ({ signal }) => body(api.GET('/api/v1/datasets/{name}/activity', { params: { path: { name } }, signal })),
    refetchInterval: ({ state }) => (state.error instanceof ApiError && !state.error.isTransient ? false : ACTIVITY_MS),
    gcTime: 0,
  });
  const seen = useRef(data);
  useEffect(() => {
    if (seen.current && seen.current !== data) {
      void queries.invalidateQueries({ queryKey: ['datasets', name] });
    }
    seen.current = data;
  }, [data, name, queries]);
}

const COUNT_AFTER_MS = 1000;

/** Counting is work for the server, so it waits until the page has fetched its pictures. */
export function useSampleCount(name: string) {
  const [enabled, setEnabled] = useState(false);
  useTimeout(() => setEnabled(true), COUNT_AFTER_MS, { autoInvoke: true });
  return useQuery({
    enabled,
    queryKey: ['datasets', name, 'sample-count'],
    queryFn: ({ signal }) =>
      body(api.GET('/api/v1/datasets/{name}/sample-count', { params: { path: { name } }, signal })),
  });
}

export function fetchTable(table: string) {
  return body(api.GET('/api/v1/tables/{table}', { params: { path: { table } } }));
}

/** For each pair of a table and its time column, whether the first rows are timed by whole days. */
export function useWholeDays(times: [string, string][]) {
  return useQueries({
    queries: times.map(([table, column]) => ({
      queryKey: ['tables', table, 'whole-days', column],
      queryFn: async () => {
        const params = { path: { table }, query: { columns: [column], limit: 20 } };
        const { items } = await body(api.GET('/api/v1/tables/{table}/rows', { params }));
        const values = items.map((row) => valueAt(row, [column])).filter((value) => value !== null);
        return values.length > 0 && values.every((value) => /^\d{4}-\d\d-\d\d$/.test(formatInstant(value)));
      },
    })),
  }).map(({ data }) => data === true);
}
