import { Alert, Button, Text } from '@mantine/core';
import { asObject, valueAt, withValue, type JsonObject } from '@/lib/json';
import { useWholeDays } from '../api';
import type { Editing } from '../SpecInput';
import { namesIn } from '../windows/spec';
import { stepsFrom, tablesOf, tablesReached, textAt } from './spec';

const JUST_BEFORE = '-PT1S';

/** Each window of inputs that reaches up to the anchor, with the tables whose rows it lets in. */
function openWindows(spec: JsonObject) {
  const steps = stepsFrom(spec, Object.keys(tablesOf(spec)));
  const ofRows = ['features', 'events'].flatMap((field) =>
    Object.entries(asObject(spec[field])).map(([name, value]) => ({
      path: [field, name, 'rows', 'window'],
      tables: steps
        .filter(({ step }) => namesIn(valueAt(value, ['rows', 'path'])).includes(step))
        .map(({ target }) => target),
    })),
  );
  const ofNeighbours = Object.entries(asObject(spec.neighborhoods)).map(([name, neighbourhood]) => ({
    path: ['neighborhoods', name, 'window'],
    tables: tablesReached(spec, neighbourhood),
  }));
  return [...ofRows, ...ofNeighbours]
    .map((each) => ({ ...each, ends: [valueAt(spec, each.path) ?? [null, 'P0D']].flat() }))
    .filter(({ ends }) => typeof ends[1] === 'string' && !/[1-9]/.test(ends[1]));
}

/**
 * A row that is timed by a whole day counts as known from that day's midnight. So a sample can see what happened later
 * on its anchor's own day.
 */
export function SameDayWarning({ editing: { spec, onChange } }: { editing: Editing }) {
  const windows = openWindows(spec);
  const timed = [...new Set(windows.flatMap(({ tables }) => tables))].filter((table) =>
    textAt(spec, 'tables', table, 'time'),
  );
  const isDaily = useWholeDays(
    timed.map((table) => [tablesOf(spec)[table] ?? '', textAt(spec, 'tables', table, 'time') ?? '']),
  );
  const daily = timed.filter((_table, index) => isDaily[index]);

  function hide() {
    const leaking = windows.filter(({ tables }) => tables.some((table) => daily.includes(table)));
    onChange(leaking.reduce((result, { path, ends }) => withValue(result, path, [ends[0], JUST_BEFORE]), spec));
  }

  return (
    daily.length > 0 && (
      <Alert color="yellow" p="xs" role="note">
        <Text size="xs">
          The times in {daily.join(', ')} are whole days, so an anchor at midnight sees all rows of its own day, even
          those that happened later that day.
        </Text>
        <Button variant="default" size="compact-xs" mt={6} onClick={hide}>
          End the windows just before the anchor
        </Button>
      </Alert>
    )
  );
}
