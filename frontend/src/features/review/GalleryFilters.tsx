import { Button, Group, NativeSelect, Paper, Select, Stack, Text, Title } from '@mantine/core';
import { useDeferredValue, useMemo, useState } from 'react';
import { Histogram } from '@/components/Histogram';
import { binsOf } from '@/lib/bins';
import { formatInteger } from '@/lib/format';
import { useQueryParameters } from '@/lib/url';
import type { Curation } from './Curating';
import { UNEDITED } from './edits/edits';
import { titleOf, unitOf, type Episodes } from './Episodes';
import classes from './gallery.module.css';
import { QualityCheck } from './QualityCheck';
import { FILTERS, hasStatus, labelOf, RANGE, rangeOf } from './view';

const STATUSES = ['unreviewed', 'kept', 'excluded', 'trimmed', 'relabelled'];

function tally(values: (string | undefined)[]) {
  const counts = new Map<string, number>();
  values.forEach((value) => value && counts.set(value, (counts.get(value) ?? 0) + 1));
  return [...counts].sort(([, a], [, b]) => b - a);
}

function option(value: string, title: string, count: number) {
  return { value, label: `${title} (${formatInteger(count)})` };
}

function choicesOf(episodes: Episodes, edits: Curation['edits']) {
  const all = episodes.ids.map((id) => edits.get(id) ?? UNEDITED);
  const found = [...episodes.findings].filter(([id]) => id !== 'null').map(([, findings]) => findings);
  const checks = tally(found.flatMap((findings) => [...new Set(findings.map(({ check }) => check))]));
  return {
    statuses: STATUSES.map((status) =>
      option(status, titleOf(status), all.filter((each) => hasStatus(each, status)).length),
    ),
    tasks: tally(all.map((each, index) => labelOf(episodes, index, each))).map(([task, count]) =>
      option(task, task, count),
    ),
    findings: [
      option('any', 'Episodes with a finding', found.length),
      option('none', 'Episodes with none', all.length - found.length),
      ...checks.map(([check, count]) => option(check, titleOf(check), count)),
    ],
  };
}

export function GalleryFilters({ curation: { episodes, edits, rows } }: { curation: Curation }) {
  const [parameters, change] = useQueryParameters();
  const [isFolded, setFolded] = useState(true);
  const settledEdits = useDeferredValue(edits);
  const choices = useMemo(() => choicesOf(episodes, settledEdits), [episodes, settledEdits]);
  const histograms = useMemo(
    () => [...episodes.measures].map(([measure, values]) => ({ measure, bins: binsOf(values) })),
    [episodes],
  );
  const active = [...parameters.keys()].filter((name) => FILTERS.includes(name) || name.startsWith(RANGE));
  const select = (name: string, data: { value: string; label: string }[]) => (
    <NativeSelect
      size="xs"
      label={titleOf(name)}
      data={[{ value: '', label: 'All' }, ...data]}
      value={parameters.get(name) ?? ''}
      onChange={(event) => change({ [name]: event.target.value })}
    />
  );
  return (
    <Paper p="sm" component="section" aria-label="Filters" className={classes.filters}>
      <Group justify="space-between" h={22}>
        <Title order={2} mr="auto">
          Filters
        </Title>
        {active.length > 0 && (
          <Button
            variant="subtle"
            size="compact-xs"
            onClick={() => change(Object.fromEntries(active.map((name) => [name, ''])))}
          >
            Clear filters
          </Button>
        )}
        <Button
          hiddenFrom="md"
          variant="default"
          size="compact-xs"
          aria-expanded={!isFolded}
          onClick={() => setFolded(!isFolded)}
        >
          {isFolded ? 'Show' : 'Hide'}
        </Button>
      </Group>
      <Stack gap="sm" mt="sm" data-folded={isFolded}>
        {select('status', choices.statuses)}
        {episodes.table.label_column != null && (
          <Select
            size="xs"
            label={titleOf(episodes.table.label_column)}
            placeholder="All"
            searchable
            clearable
            limit={100}
            comboboxProps={{ width: 'min(420px, 90vw)', position: 'bottom-start' }}
            data={choices.tasks}
            value={parameters.get('task')}
            onChange={(task) => {
              change({ task: task ?? '' });
              // With the focus still here, the next shortcut would be typed into the search.
              (document.activeElement as HTMLElement | null)?.blur();
            }}
          />
        )}
        {episodes.table.findings ? select('finding', choices.findings) : <QualityCheck version={rows.id} />}
        {histograms
          .filter(({ bins }) => bins.counts.length > 1)
          .map(({ measure, bins }) => (
            <div key={measure}>
              <Text size="xs" fw={600} mb={4} truncate title={measure}>
                {titleOf(measure)}
                {unitOf(measure) && ` (${unitOf(measure) ?? ''})`}
              </Text>
              <Histogram
                label={titleOf(measure).toLowerCase()}
                bins={bins}
                height={34}
                range={rangeOf(parameters, measure)}
                onChange={(range) => change({ [RANGE + measure]: range?.join() ?? '' })}
              />
            </div>
          ))}
      </Stack>
    </Paper>
  );
}
