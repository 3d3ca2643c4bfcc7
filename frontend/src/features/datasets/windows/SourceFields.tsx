import { Button, Checkbox, Group, Input, MultiSelect, NativeSelect, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Topic } from '@/api/streams';
import { formatRate } from '@/lib/format';
import { withValue } from '@/lib/json';
import { codecs } from '../codecs';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';
import { fieldPaths, hasPictures, isPicture, sourceOf } from './align';
import { namesIn } from './spec';

const PICKS = { '': 'Previous', next: 'Next', nearest: 'Nearest' };
const BLENDS = { linear: 'Linear', slerp: 'Slerp' };
const HEADER_TIMES = { none: undefined, sound: 'Header', unsound: 'Header (unreliable)' };

interface Props {
  /** Its spec is one source. */
  editing: Editing;
  topics: Topic[];
  /** More buttons. */
  children?: ReactNode;
}

/** Where a column's values come from: a topic, a field, and how a message is picked for a row's time. */
export function SourceFields({ editing, topics, children }: Props) {
  const { spec: source, errors, onChange } = editing;
  const [name = ''] = namesIn(source.topic);
  const topic = topics.find((each) => each.topic === name);
  const [isOpened, setOpened] = useState(false);
  const isOpen = isOpened || source.where != null || source.latched === true;
  const headerTime = topic && HEADER_TIMES[topic.header_time];
  const names = [...new Set([...(topic?.names ?? []), ...namesIn(source.names)])];
  const fields = Object.fromEntries((topic ? fieldPaths(topic) : []).map((path) => [path, path]));
  const ownError = errors.find(({ pointer }) => pointer === '/spec')?.detail;
  return (
    <Stack gap={6}>
      <Group gap="xs" align="start" grow preventGrowOverflow>
        <NativeSelect
          size="xs"
          label="Topic"
          data={[
            ...(topic ? [] : [name]),
            ...topics.map((each) => ({
              value: each.topic,
              label: [each.topic, formatRate(each.rate_hz)].filter(Boolean).join(' · '),
            })),
          ]}
          value={name}
          error={specError(editing, ['topic'])}
          onChange={({ target: { value } }) => {
            const chosen = topics.find((each) => each.topic === value);
            onChange(chosen ? sourceOf(chosen) : source);
          }}
        />
        {!(isPicture(source) && (!topic || hasPictures(topic))) && (
          <SpecSelect label="Field" editing={editing} path={['field']} choices={fields} />
        )}
      </Group>
      {names.length > 0 && (
        <MultiSelect
          size="xs"
          label="Names"
          placeholder={source.names === undefined ? `All ${names.length}, in their first order` : undefined}
          searchable
          data={names}
          value={namesIn(source.names)}
          error={specError(editing, ['names'])}
          onChange={(chosen) => onChange(withValue(source, ['names'], chosen.length > 0 ? chosen : undefined))}
        />
      )}
      <Group gap="xs" align="start" grow>
        <SpecSelect
          label="Time"
          editing={editing}
          path={['time']}
          choices={{ '': 'Log', ...(headerTime && { header: headerTime }) }}
        />
        <SpecSelect
          label="Pick"
          editing={editing}
          path={['pick']}
          choices={isPicture(source) ? PICKS : { ...PICKS, ...BLENDS }}
        />
        <SpecInput label="Latency (s)" placeholder="0" editing={editing} path={['latency_s']} codec={codecs.number} />
      </Group>
      {isOpen && (
        <div onFocus={() => setOpened(true)}>
          <SpecInput
            label="Only messages where"
            placeholder="Such as name = 'gripper'"
            editing={editing}
            path={['where']}
            codec={codecs.text}
          />
          <Checkbox
            size="xs"
            mt={8}
            label="Sent only on change, so never stale"
            checked={source.latched === true}
            error={specError(editing, ['latched'])}
            onChange={(event) => onChange(withValue(source, ['latched'], event.target.checked || undefined))}
          />
        </div>
      )}
      {ownError && (
        <Input.Error size="xs" tabIndex={-1} data-fault>
          {ownError}
        </Input.Error>
      )}
      <Group gap={4}>
        {children}
        {!isOpen && (
          <Button size="compact-xs" variant="subtle" onClick={() => setOpened(true)}>
            More
          </Button>
        )}
      </Group>
    </Stack>
  );
}
