import { Text } from '@mantine/core';
import { asObject, type JsonObject } from '@/lib/json';
import { labelAt } from '@/lib/wording';

/** Lists the spec's fields that the form cannot show. `shown` names those that it can, as `field` or `field/member`. */
export function HiddenFields({ spec, shown }: { spec: JsonObject; shown: string[] }) {
  const hidden = Object.keys(spec)
    .flatMap((field) =>
      shown.some((each) => each.startsWith(`${field}/`))
        ? Object.keys(asObject(spec[field])).map((key) => `${field}/${key}`)
        : field,
    )
    .filter((field) => !shown.includes(field));
  return (
    hidden.length > 0 && (
      <Text size="xs" c="dimmed">
        Also set, in the JSON view: {hidden.map((field) => labelAt(`/spec/${field}`)).join('; ')}.
      </Text>
    )
  );
}
