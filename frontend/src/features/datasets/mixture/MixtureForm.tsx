import { ActionIcon, Button, Divider, Group, MultiSelect, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import { Plus, X } from 'lucide-react';
import { useAction } from '@/api/action';
import { errorAt, type FieldError } from '@/api/client';
import { offers, useKinds } from '@/api/kinds';
import { useVersion, useVersions, versionLabel, versionQuery } from '@/api/versions';
import { Failure } from '@/components/Failure';
import { formatCount } from '@/lib/format';
import { asObject, withValue, type JsonObject } from '@/lib/json';
import { latestVersion, useDatasets } from '../api';
import { codecs } from '../codecs';
import { specError, SpecInput, type Editing } from '../SpecInput';
import { SpecSelect } from '../SpecSelect';
import { namesIn } from '../windows/spec';
import { agreedColumns, allColumns } from './agreement';
import { Offers } from './Offers';

export function isShownInMixtureForm({ pointer }: FieldError) {
  return /^\/spec\/(columns|epoch_size|missing|parts\/\d+\/(version|name|weight|rename))/.test(pointer);
}

export function MixtureForm({ editing }: { editing: Editing }) {
  const { spec, errors, onChange } = editing;
  const parts = Array.isArray(spec.parts) ? spec.parts.map(asObject) : [];
  const datasets = useDatasets();

  // A version that has parts cannot be a part itself.
  const usable = (useKinds().data ?? []).filter((kind) => !offers(kind, 'parts')).map(({ name }) => name);
  const names = (datasets.data ?? []).filter(({ kind }) => usable.includes(kind)).map(({ name }) => name);
  const totalWeight = parts.reduce((sum, { weight }) => sum + Number(weight), 0);
  const versions = useQueries({ queries: parts.map((part) => versionQuery(namesIn(part.version)[0])) });
  const loaded = parts.flatMap((entry, index) =>
    versions[index]?.data ? { entry, version: versions[index].data } : [],
  );
  const known = loaded.length === parts.length ? loaded : [];
  const shared = agreedColumns(known, spec);
  const add = useAction({ mutationFn: latestVersion });

  function addPart(dataset: string) {
    const name = parts.some((part) => part.name === dataset) ? `${dataset}-${parts.length + 1}` : dataset;
    const weight = parts.every((part) => part.weight !== undefined) ? 1 : undefined;
    add.mutate(dataset, {
      onSuccess: ({ id }) => onChange({ ...spec, parts: [...parts, { version: id, name, weight }] }),
    });
  }

  return (
    <Stack gap="sm">
      {parts.map((part, index) => {
        const prefix = `/spec/parts/${index}/`;
        const own = errors.filter(({ pointer }) => pointer.startsWith(prefix));
        return (
          <Part
            key={index}
            share={Number(part.weight) / totalWeight}
            editing={{
              spec: part,
              errors: own.map((error) => ({ ...error, pointer: error.pointer.replace(prefix, '/spec/') })),
              onChange: (changed) => onChange({ ...spec, parts: parts.with(index, changed) }),
            }}
            onRemove={() => onChange({ ...spec, parts: parts.toSpliced(index, 1) })}
          />
        );
      })}
      <NativeSelect
        size="xs"
        aria-label="Add a part"
        leftSection={<Plus size={14} />}
        data={[{ value: '', label: "Add a dataset's latest version" }, ...names]}
        value=""
        onChange={(event) => addPart(event.target.value)}
      />
      {datasets.hasNextPage && (
        <Button variant="subtle" size="xs" onClick={() => void datasets.fetchNextPage()}>
          List more datasets
        </Button>
      )}
      <Failure title="Could not add the part" error={add.error ?? datasets.error} />
      <Divider />
      {known.every(({ version }) => offers(version, 'row_index')) && <Offers editing={editing} parts={known} />}
      <MultiSelect
        size="xs"
        label="Columns"
        placeholder={spec.columns === undefined ? 'All' : undefined}
        data={[...new Set([...allColumns(known), ...namesIn(spec.columns)])]}
        value={namesIn(spec.columns)}
        onChange={(columns) => onChange(withValue(spec, ['columns'], columns.length > 0 ? columns : undefined))}
        error={errorAt(errors, '/spec/columns')}
      />
      {spec.columns === undefined && shared.length > 0 && allColumns(known).length > shared.length && (
        <Button size="xs" variant="light" onClick={() => onChange({ ...spec, columns: shared })}>
          Use the {formatCount(shared.length, 'column')} that the parts share
        </Button>
      )}
      <SpecSelect
        label="Where a part lacks a camera or numbers"
        editing={editing}
        path={['missing']}
        choices={{ '': 'Refuse', zeros: 'Serve zeros, marked as padding' }}
      />
      <SpecInput
        label="Epoch size"
        placeholder="The number of samples"
        editing={editing}
        path={['epoch_size']}
        codec={codecs.number}
      />
    </Stack>
  );
}

function Part({ editing, share, onRemove }: { editing: Editing; share: number; onRemove: () => void }) {
  const part: JsonObject = editing.spec;
  const id = namesIn(part.version)[0];
  const version = useVersion(id).data;
  const siblings = useVersions(version?.dataset ?? undefined).data ?? [];
  const choices = version && !siblings.some((other) => other.id === id) ? [version, ...siblings] : siblings;
  return (
    <Paper p="xs" role="group" aria-label={`Part ${namesIn(part.name).join()}`}>
      <Stack gap={6}>
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm" fw={600} truncate>
            {version?.dataset ?? id}
          </Text>
          <Text size="xs" c="dimmed" ml="auto" flex="none">
            {share > 0 && `${Math.round(100 * share)}% of each epoch`}
          </Text>
          <ActionIcon variant="subtle" color="gray" aria-label="Remove this part" onClick={onRemove}>
            <X size={15} />
          </ActionIcon>
        </Group>
        <NativeSelect
          size="xs"
          aria-label="Version"
          data={choices.map((each) => ({
            value: each.id,
            label: `${versionLabel(each)}, ${formatCount(each.num_samples, 'sample')}`,
          }))}
          value={id}
          onChange={(event) => editing.onChange({ ...part, version: event.target.value })}
          error={specError(editing, ['version'])}
        />
        <Group gap="xs" wrap="nowrap" align="start">
          <SpecInput flex={1} label="Part name" editing={editing} path={['name']} codec={codecs.text} />
          <SpecInput w={90} label="Weight" editing={editing} path={['weight']} codec={codecs.number} />
        </Group>
        <SpecInput
          label="Rename"
          placeholder="Such as cam = top, wrist = hand"
          editing={editing}
          path={['rename']}
          codec={codecs.renames}
        />
      </Stack>
    </Paper>
  );
}
