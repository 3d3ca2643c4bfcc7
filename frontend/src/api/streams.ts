import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from './client';

export type Topic = Schemas['StreamTopic'];

type Table = Pick<Schemas['Table'], 'name' | 'snapshot' | 'holds_streams'>;

/** The recordings and topics of a table. A table that holds no streams is not asked. */
export function useStreams(table: Table | undefined) {
  return useQuery({
    queryKey: ['tables', table?.name, 'streams', table?.snapshot],
    queryFn: table?.holds_streams
      ? ({ signal }) =>
          body(api.GET('/api/v1/tables/{table}/streams', { params: { path: { table: table.name } }, signal }))
      : skipToken,
    staleTime: Infinity,
  });
}

export function useLanes({ name: table, snapshot }: Table, recording: number) {
  return useQuery({
    queryKey: ['tables', table, 'streams', snapshot, recording],
    queryFn: ({ signal }) => {
      const params = { path: { table, recording } };
      return body(api.GET('/api/v1/tables/{table}/streams/recordings/{recording}', { params, signal }));
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

export async function suggestAlign(table: string) {
  return (await body(api.GET('/api/v1/tables/{table}/streams/suggestion', { params: { path: { table } } }))).align;
}

export function startLatency(table: string, sources: Schemas['NewLatency']) {
  return body(api.POST('/api/v1/tables/{table}/streams/latency', { params: { path: { table } }, body: sources }));
}
