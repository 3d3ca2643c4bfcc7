import { ActionIcon, Button, Divider, Group, Paper, Stack, TextInput } from '@mantine/core';
import { X } from 'lucide-react';
import { Fragment, useState } from 'react';
import type { Schemas } from '@/api/client';
import type { Topic } from '@/api/streams';
import { valueAt, withValue, type JsonObject } from '@/lib/json';
import { itemEditing, type Editing } from '../SpecInput';
import { alignedSources, givesNumbers, isPicture, sourceOf, withAlignedRenamed, withSources } from './align';
import { LatencyButton } from './LatencyButton';
import { SourceFields } from './SourceFields';

interface Props {
  editing: Editing;
  table: Schemas['Table'];
  topics: Topic[];
  name: string;
  sources: JsonObject[];
}

/** One aligned column: its name, and the sources that it joins. */
export function AlignedColumn({ editing, table, topics, name, sources }: Props) {
  const { spec, onChange } = editing;
  const path = ['align', 'columns', name];
  const isList = Array.isArray(valueAt(spec, path));
  const set = (changed: JsonObject[]) => onChange(withSources(spec, name, changed));
  const numbers = topics.map(sourceOf).find((source) => givesNumbers(source, topics));
  const signals = alignedSources(spec).flatMap(([, each]) => each.filter((source) => givesNumbers(source, topics)));
  return (
    <Paper p="xs" role="group" aria-label={`Column ${name}`}>
      <Stack gap={6}>
        <Group gap={4} wrap="nowrap" align="start">
          <Name editing={editing} name={name} />
          <ActionIcon variant="subtle" color="gray" size={30} aria-label={`Remove ${name}`} onClick={() => set([])}>
            <X size={15} />
          </ActionIcon>
        </Group>
        {sources.map((source, index) => {
          const change = (changed: JsonObject) => set(sources.with(index, changed));
          return (
            <Fragment key={index}>
              {index > 0 && <Divider label="followed by" />}
              <SourceFields topics={topics} editing={itemEditing(editing, path, isList ? index : undefined, change)}>
                {isPicture(source) && signals.length > 0 && (
                  <LatencyButton
                    table={table}
                    camera={source}
                    signals={signals}
                    onMeasured={(seconds) => change(withValue(source, ['latency_s'], seconds))}
                  />
                )}
                {sources.length > 1 && (
                  <Button size="compact-xs" variant="subtle" onClick={() => set(sources.toSpliced(index, 1))}>
                    Remove this source
                  </Button>
                )}
                {numbers && givesNumbers(source, topics) && index === sources.length - 1 && (
                  <Button size="compact-xs" variant="subtle" onClick={() => set([...sources, numbers])}>
                    Join another source
                  </Button>
                )}
              </SourceFields>
            </Fragment>
          );
        })}
      </Stack>
    </Paper>
  );
}

/** The name changes when the field is left, since a half-typed one could be another column's. */
function Name({ editing: { spec, onChange }, name }: { editing: Editing; name: string }) {
  const [typed, setTyped] = useState(name);
  const wanted = typed.trim();
  const isTaken = wanted !== name && alignedSources(spec).some(([other]) => other === wanted);
  const rename = () =>
    wanted === '' || isTaken ? setTyped(name) : wanted !== name && onChange(withAlignedRenamed(spec, name, wanted));
  return (
    <TextInput
      flex={1}
      size="xs"
      aria-label="Column name"
      spellCheck={false}
      styles={{ input: { fontWeight: 600 } }}
      value={typed}
      error={isTaken && `Another column is named ${wanted}. Choose another name.`}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={rename}
      onKeyDown={({ key }) => key === 'Enter' && !isTaken && rename()}
    />
  );
}
