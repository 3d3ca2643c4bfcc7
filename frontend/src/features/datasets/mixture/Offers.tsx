import { Button, Stack, Text } from '@mantine/core';
import { useAction } from '@/api/action';
import { api, body } from '@/api/client';
import { finished } from '@/api/jobs';
import { Failure } from '@/components/Failure';
import { asObject, type JsonObject } from '@/lib/json';
import { useLatest, type Editing } from '../SpecInput';
import { offersFor, type Offer, type Part } from './agreement';

async function derive(id: string, spec: JsonObject | undefined) {
  const job =
    spec &&
    (await finished(body(api.POST('/api/v1/versions/{id}/derive', { params: { path: { id } }, body: { spec } }))));
  return { from: id, to: job?.result?.version ?? id };
}

/** Buttons that make a mixture's parts agree. A part that must change is replaced by a version derived from it. */
export function Offers({ editing, parts }: { editing: Editing; parts: Part[] }) {
  const offers = offersFor(parts, editing.spec);
  const latest = useLatest(editing);
  const deriving = useAction({
    mutationFn: (offer: Offer) =>
      Promise.all(parts.map(({ entry }, part) => derive(String(entry.version), offer.derive?.[part]))),
    onSuccess: (derived) => {
      const { spec, onChange } = latest.current;
      const replaced = (entry: JsonObject, part: number) =>
        derived[part] && derived[part].from === entry.version ? { ...entry, version: derived[part].to } : entry;
      onChange({ ...spec, parts: [spec.parts].flat().map(asObject).map(replaced) });
    },
  });
  return (
    offers.length > 0 && (
      <Stack gap={4} role="group" aria-label="Make the parts agree">
        <Text size="xs" fw={600}>
          Make the parts agree
        </Text>
        {offers.map((offer) => (
          <Button
            key={offer.label}
            size="xs"
            variant="light"
            justify="start"
            h="auto"
            py={6}
            styles={{ label: { whiteSpace: 'normal', overflowWrap: 'anywhere', textAlign: 'left', lineHeight: 1.3 } }}
            disabled={deriving.isPending}
            loading={deriving.isPending && deriving.variables.label === offer.label}
            onClick={() => (offer.change ? editing.onChange(offer.change(editing.spec)) : deriving.mutate(offer))}
          >
            {offer.label}
          </Button>
        ))}
        <Failure title="Could not change the parts" error={deriving.error} />
      </Stack>
    )
  );
}
