import { useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from './client';

type Capability = Schemas['Version']['capabilities'][number];

/** The kinds that this server has, the default first. */
export function useKinds() {
  return useQuery({
    queryKey: ['kinds'],
    queryFn: async ({ signal }) => (await body(api.GET('/api/v1/kinds', { signal }))).items,
    staleTime: Infinity,
  });
}

/** Whether a version, or every version of a kind, can do something. Screens ask this, and never for the kind's name. */
export function offers(owner: { capabilities: Capability[] } | undefined, capability: Capability) {
  return owner?.capabilities.includes(capability) ?? false;
}
