import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { offers } from '@/api/kinds';
import { asObject } from '@/lib/json';
import { useIntegerParameter } from '@/lib/url';

export type OutputField = Schemas['OutputField'];

/** A pinned version, or a draft's preview. */
export type SampleSource = Schemas['Version'];

/** The sample on show, kept in the URL. As in the API, a negative index counts from the end. */
export function useSampleIndex(count: number): [number, (index: number) => void] {
  const [index, setIndex] = useIntegerParameter('sample');
  return [Math.max(0, Math.min(count - 1, index < 0 ? index + count : index)), setIndex];
}

/** The sample before stays on show until this one arrives, so it carries its own columns. */
export function useSample({ id, columns }: SampleSource, index: number) {
  return useQuery({
    queryKey: ['versions', id, 'samples', index],
    queryFn: async ({ signal }) => {
      const row = await body(
        api.GET('/api/v1/versions/{id}/samples/{index}', { params: { path: { id, index } }, signal }),
      );
      return { columns, row: asObject(row) };
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  });
}

/** The group that holds a sample. The result names the sample, since it stays on show until the next one arrives. */
export function useSampleGroup(source: SampleSource, index: number) {
  const { id } = source;
  return useQuery({
    queryKey: ['versions', id, 'samples', index, 'group'],
    queryFn: async ({ signal }) => {
      const request = { params: { path: { id, index } }, signal };
      return {
        source,
        sample: index,
        group: await body(api.GET('/api/v1/versions/{id}/samples/{index}/group', request)),
      };
    },
    enabled: offers(source, 'row_index'),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 30_000,
  });
}
