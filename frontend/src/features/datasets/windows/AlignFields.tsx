import { Button, Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { useAction } from '@/api/action';
import type { Schemas } from '@/api/client';
import { suggestAlign, useStreams, type Topic } from '@/api/streams';
import { Failure } from '@/components/Failure';
import { Loaded } from '@/components/Loaded';
import { asObject, valueAt, withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { itemEditing, SpecInput, useLatest, type Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';
import { alignedSources, freeName, sourceOf, withAlign, withSources } from './align';
import { AlignedColumn } from './AlignedColumn';
import { SourceFields } from './SourceFields';
import { namesIn } from './spec';

const ON_GAP = { '': 'Leave them out', hold: 'Keep them', error: 'Fail the pin' };

/** The fields of `align`, which makes rows out of a table's topics. A spec that has none starts from the suggestion. */
export function AlignFields({ editing, table }: { editing: Editing; table: Schemas['Table'] }) {
  const latest = useLatest(editing);
  const suggestion = useAction({
    mutationFn: suggestAlign,
    onSuccess: (align) => latest.current.onChange(withAlign(latest.current.spec, align)),
  });
  const start = useEffectEvent((name: string) => {
    if (editing.spec.align === undefined && editing.spec.order_key === undefined) {
      suggestion.mutate(name);
    }
  });
  useEffect(() => start(table.name), [table.name]);
  return (
    <Stack gap="sm" role="group" aria-label="Align topics">
      <Group justify="space-between">
        <Text size="xs" fw={600}>
          Rows from topics
        </Text>
        <Button
          size="compact-xs"
          h={24}
          variant="default"
          loading={suggestion.isPending}
          onClick={() => suggestion.mutate(table.name)}
        >
          Use the suggestion
        </Button>
      </Group>
      <Failure title="There is no suggestion" error={suggestion.error} />
      <Loaded query={useStreams(table)} what="the topics">
        {({ topics }) => {
          const decoded = topics.filter(({ kind }) => kind !== 'bytes');
          return (
            <>
              <RateFields editing={editing} />
              <Columns editing={editing} table={table} topics={decoded} />
              <EpisodeFields editing={editing} topics={decoded} />
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}

function RateFields({ editing }: { editing: Editing }) {
  const { spec, onChange } = editing;
  const clocks = alignedSources(spec).map(([name]) => [name, `Each message of ${name}`] as const);
  const hasClock = valueAt(spec, ['align', 'clock']) != null;
  return (
    <>
      <Group align="start" gap="xs" wrap="nowrap">
        <SpecSelect
          flex={1}
          label="A row for"
          editing={{ ...editing, onChange: (changed) => onChange(withValue(changed, ['align', 'fps'], undefined)) }}
          path={['align', 'clock']}
          choices={{ '': 'Each tick of a fixed rate', ...Object.fromEntries(clocks) }}
        />
        {!hasClock && (
          <SpecInput w={120} label="Rows per second" editing={editing} path={['align', 'fps']} codec={codecs.number} />
        )}
      </Group>
      <Group align="start" gap="xs" grow>
        <SpecInput
          label="Longest gap (s)"
          placeholder="No limit"
          editing={editing}
          path={['align', 'max_gap_s']}
          codec={codecs.number}
        />
        <SpecSelect label="Stale rows" editing={editing} path={['align', 'on_gap']} choices={ON_GAP} />
      </Group>
    </>
  );
}

function Columns({ editing, table, topics }: { editing: Editing; table: Schemas['Table']; topics: Topic[] }) {
  const { spec, errors, onChange } = editing;
  const error = errors.find(({ pointer }) => pointer === (spec.align ? '/spec/align/columns' : '/spec/align'));
  return (
    <>
      {alignedSources(spec).map(([name, sources]) => (
        <AlignedColumn key={name} editing={editing} table={table} topics={topics} name={name} sources={sources} />
      ))}
      <NativeSelect
        size="xs"
        aria-label="Add a column"
        leftSection={<Plus size={14} />}
        data={[{ value: '', label: 'Add a column from a topic' }, ...topics.map(({ topic }) => topic)]}
        value=""
        error={error?.detail}
        onChange={(event) => {
          const topic = topics.find((each) => each.topic === event.target.value);
          if (topic) {
            onChange(withSources(spec, freeName(spec, topic), [sourceOf(topic)]));
          }
        }}
      />
    </>
  );
}

function EpisodeFields({ editing, topics }: { editing: Editing; topics: Topic[] }) {
  const { spec, onChange } = editing;
  const path = ['align', 'episodes'];
  const source = valueAt(spec, path);
  const [chosen = ''] = namesIn(asObject(source).topic);
  const flags = topics.flatMap(({ topic, fields }) => {
    const field = fields.find(({ type, shape }) => type === 'bool' && shape.length === 0)?.path;
    return field === undefined ? [] : [{ topic, field }];
  });
  const names = [...new Set([...flags.map(({ topic }) => topic), chosen])].filter(Boolean);
  return (
    <>
      <NativeSelect
        size="xs"
        label="An episode is"
        data={[
          { value: '', label: 'Each recording' },
          ...names.map((topic) => ({ value: topic, label: `Each stretch in which ${topic} is true` })),
        ]}
        value={chosen}
        onChange={({ target: { value } }) =>
          onChange(
            withValue(
              spec,
              path,
              flags.find(({ topic }) => topic === value),
            ),
          )
        }
      />
      {source !== undefined && (
        <Paper p="xs" role="group" aria-label="Source of episodes">
          <SourceFields
            topics={topics}
            editing={itemEditing(editing, path, undefined, (changed) => onChange(withValue(spec, path, changed)))}
          />
        </Paper>
      )}
      <SpecInput
        label="Task"
        placeholder="A text, or the name of a column of text"
        editing={editing}
        path={['align', 'task']}
        codec={codecs.text}
      />
    </>
  );
}
