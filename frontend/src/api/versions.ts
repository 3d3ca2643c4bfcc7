import { keepPreviousData, queryOptions, skipToken, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from './client';
import { listOptions } from './paging';
import { served } from './root';

export type Version = Schemas['Version'];

export function versionLabel({ number, parent }: Version) {
  return number != null ? `Version ${number}` : parent ? 'Derived version' : 'Preview';
}

export function versionQuery(id: string | undefined) {
  return queryOptions({
    queryKey: ['versions', id],
    queryFn: id ? () => body(api.GET('/api/v1/versions/{id}', { params: { path: { id } } })) : skipToken,
  });
}

export function useVersion(id: string | undefined) {
  return useQuery(versionQuery(id));
}

/** A dataset's versions, newest first. */
export function useVersions(name: string | undefined) {
  return useInfiniteQuery({
    ...listOptions(['datasets', name, 'versions'], (cursor) =>
      body(api.GET('/api/v1/datasets/{name}/versions', { params: { path: { name: name ?? '' }, query: { cursor } } })),
    ),
    enabled: name !== undefined,
  });
}

/** The frame rate and the features that the version's table had. */
export function useRobot(id: string | undefined, keepsEarlier = false) {
  return useQuery({
    queryKey: ['versions', id, 'robot'],
    queryFn: id ? () => body(api.GET('/api/v1/versions/{id}/robot', { params: { path: { id } } })) : skipToken,
    staleTime: Infinity,
    // A draft's next preview has nearly the same features, and the form must not lose its lists meanwhile.
    placeholderData: keepsEarlier ? keepPreviousData : undefined,
  });
}

/** A version's transforms, as the document that a robot loads. */
export function transformsQuery(id: string | undefined) {
  return queryOptions({
    queryKey: ['versions', id, 'transforms'],
    queryFn: id ? () => body(api.GET('/api/v1/versions/{id}/transforms', { params: { path: { id } } })) : skipToken,
    staleTime: Infinity,
  });
}

export function camerasOf({ columns }: Version) {
  return columns
    .filter(({ role }) => role === 'camera')
    .map(({ name, shape: [, height = 0, width = 0, channels] }) => ({
      name,
      aspect: width / height || 4 / 3,
      isDepth: channels === 1,
    }));
}

export type Camera = ReturnType<typeof camerasOf>[number];

export function pictureUrl(version: string, camera: string, row: number, height: number) {
  return served(
    `/api/v1/versions/${version}/rows/${row}/picture?column=${encodeURIComponent(camera)}&height=${height}`,
  );
}
