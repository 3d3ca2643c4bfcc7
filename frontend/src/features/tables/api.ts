import { skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { finished } from '@/api/jobs';
import { allItems, listOptions } from '@/api/paging';
import { served } from '@/api/root';
import { asObject } from '@/lib/json';

export type Table = Schemas['Table'];

const fetchTables = (cursor: string | undefined) => body(api.GET('/api/v1/tables', { params: { query: { cursor } } }));

export function useTables() {
  return useInfiniteQuery(listOptions(['tables'], fetchTables));
}

export function useTableNames() {
  return useQuery({
    queryKey: ['table-names'],
    queryFn: async () => (await allItems(fetchTables)).map(({ name }) => name),
  });
}

export function useTable(table: string | undefined) {
  return useQuery({
    queryKey: ['tables', table],
    queryFn: table ? () => body(api.GET('/api/v1/tables/{table}', { params: { path: { table } } })) : skipToken,
  });
}

export function useSnapshots(table: string) {
  return useInfiniteQuery(
    listOptions(['tables', table, 'snapshots'], (cursor) =>
      body(api.GET('/api/v1/tables/{table}/snapshots', { params: { path: { table }, query: { cursor } } })),
    ),
  );
}

export function useTags(table: string) {
  return useInfiniteQuery(
    listOptions(['tables', table, 'tags'], (cursor) =>
      body(api.GET('/api/v1/tables/{table}/tags', { params: { path: { table }, query: { cursor } } })),
    ),
  );
}

export function useRows(table: string, where: string | undefined, snapshot: number | undefined) {
  return useInfiniteQuery(
    listOptions(['tables', table, 'rows', where, snapshot], async (cursor, signal) => {
      const query = { where, snapshot, cursor, limit: 50 };
      const page = await body(api.GET('/api/v1/tables/{table}/rows', { params: { path: { table }, query }, signal }));
      return { ...page, items: page.items.map(asObject) };
    }),
  );
}

export function useFiles(table: string, columns: string[], snapshot: number | undefined) {
  return useInfiniteQuery(
    listOptions(['tables', table, 'files', columns, snapshot], (cursor, signal) => {
      const query = { columns, snapshot, cursor };
      return body(api.GET('/api/v1/tables/{table}/files', { params: { path: { table }, query }, signal }));
    }),
  );
}

export type Commit = Schemas['TableCommit'];

/** One of a table's recent snapshots, or null if it is not among them. */
export function useCommit(table: string, id: number) {
  return useQuery({
    queryKey: ['tables', table, 'commit', id],
    queryFn: async () => {
      const { items } = await body(api.GET('/api/v1/tables/{table}/snapshots', { params: { path: { table } } }));
      return items.find((commit) => commit.id === id) ?? null;
    },
  });
}

export function deleteTable(table: string) {
  return body(api.DELETE('/api/v1/tables/{table}', { params: { path: { table } } }));
}

/** It is refused if the table has changed since `latest`, so that nobody's later import is undone unseen. */
export function restoreTable(table: string, snapshot: number, latest: number) {
  const request = { params: { path: { table } }, body: { snapshot, expected_latest: latest } };
  return finished(body(api.POST('/api/v1/tables/{table}/restore', request)));
}

export function reclaimTable(table: string, keepDays: number, isDryRun: boolean) {
  const request = { params: { path: { table } }, body: { keep_days: keepDays, dry_run: isDryRun } };
  return finished(body(api.POST('/api/v1/tables/{table}/reclaim', request)));
}

export function rowPictureUrl(table: string, snapshot: number, column: string, row: unknown, height: number) {
  const query = new URLSearchParams({ column, snapshot: String(snapshot), height: String(height) });
  return served(`/api/v1/tables/${encodeURIComponent(table)}/rows/${String(row)}/picture?${query.toString()}`);
}
