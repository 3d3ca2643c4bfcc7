import { keepPreviousData, skipToken, useQueries, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { api, body, type Schemas } from '@/api/client';
import { offers } from '@/api/kinds';
import { transformsQuery, useRobot, versionQuery } from '@/api/versions';
import { asObject, isObject, valueAt, type JsonObject } from '@/lib/json';
import { useIntegerParameter } from '@/lib/url';

export type OutputField = Schemas['OutputField'];

const NO_RENAMES: JsonObject = {};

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
      return { columns, index, row: asObject(row) };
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

/**
 * The version that a sample comes from: in a mixture one of its parts, and otherwise the version itself. `first` is the
 * index of that version's first sample, and `renames` maps its columns to their names here.
 */
export function useOrigin(source: SampleSource, index: number) {
  const parts = offers(source, 'parts') ? [valueAt(source.spec, ['parts']) ?? []].flat().map(asObject) : [];
  const versions = useQueries({ queries: parts.map((part) => versionQuery(String(part.version))) });
  let first = 0;
  for (const [place, { data: version }] of versions.entries()) {
    if (!version) {
      break;
    }
    if (index < first + version.num_samples) {
      const renames = parts[place]?.rename;
      return { version, first, renames: isObject(renames) ? renames : NO_RENAMES };
    }
    first += version.num_samples;
  }
  return { version: source, first: 0, renames: NO_RENAMES };
}

const MOST_TOKENS_SHOWN = 8192;

export function useTokenText(tokenizer: string | undefined, value: unknown) {
  const ids = [value]
    .flat(Infinity)
    .filter((id) => typeof id === 'number')
    .slice(0, MOST_TOKENS_SHOWN);
  return useQuery({
    queryKey: ['token-text', tokenizer, ids],
    queryFn: tokenizer
      ? ({ signal }) => body(api.POST('/api/v1/tokenizers/decode', { body: { tokenizer, ids }, signal }))
      : skipToken,
    staleTime: Infinity,
    gcTime: 30_000,
  });
}

/** A version's features, where a transformed column has the names of the dimensions that it is served with. */
export function useServedFeatures(source: SampleSource, origin: ReturnType<typeof useOrigin>) {
  const features = useRobot(source.id).data?.features;
  const hasSteps = valueAt(origin.version.spec, ['transforms']) !== undefined;
  const outputs = valueAt(useQuery(transformsQuery(hasSteps ? origin.version.id : undefined)).data, ['outputs']);
  const { renames } = origin;
  return useMemo(() => {
    const served = Object.entries(asObject(outputs)).map(([column, output]) => {
      const names = [valueAt(output, ['names'])].flat().map((name, at) => name ?? `[${at}]`);
      return [valueAt(renames, [column]) ?? column, { names }];
    });
    return features && { ...features, ...(Object.fromEntries(served) as object) };
  }, [features, outputs, renames]);
}
