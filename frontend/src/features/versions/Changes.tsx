import { Alert, Code, NativeSelect, SimpleGrid, Stack } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { offers } from '@/api/kinds';
import { useVersions, versionLabel, type Version } from '@/api/versions';
import { DataTable } from '@/components/DataTable';
import { Empty } from '@/components/Empty';
import { Facts } from '@/components/Facts';
import { Computed } from '@/components/JobProgress';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatInteger } from '@/lib/format';
import { describeRelabel, groupLabel } from '@/lib/groups';
import { asObject, printJson } from '@/lib/json';
import { links } from '@/lib/links';
import { useQueryParameter } from '@/lib/url';
import { labelAt } from '@/lib/wording';
import { useDiff } from './api';
import { Shifts, type NamedShift } from './Shifts';
import { useDimensionLabels } from './Statistics';

type Diff = Schemas['VersionDiff'];

const MOST_ROWS = 500;

/** What changed from another version of the dataset to this one. */
export function Changes({ version }: { version: Version }) {
  const [chosen, choose] = useQueryParameter('from');
  const query = useVersions(version.dataset ?? undefined);
  return (
    <Loaded query={query} what="the versions">
      {(versions) => {
        const others = versions.filter(({ id }) => id !== version.id);
        const earlier = others.find(({ number }) => Number(number) < Number(version.number)) ?? others[0];
        const from = chosen || (version.parent ?? earlier?.id);
        if (from === undefined) {
          return <Empty title="Nothing to compare with">Edit the dataset and pin it again to see what changed.</Empty>;
        }
        const choices = others.map((other) => ({
          value: other.id,
          label: [versionLabel(other), other.message].filter(Boolean).join(': '),
        }));
        return (
          <Stack>
            <NativeSelect
              label="Changes since"
              maw={420}
              data={others.some(({ id }) => id === from) ? choices : [from, ...choices]}
              value={from}
              onChange={(event) => choose(event.target.value)}
            />
            <Comparison version={version} from={from} />
          </Stack>
        );
      }}
    </Loaded>
  );
}

function Comparison({ version, from }: { version: Version; from: string }) {
  const started = useDiff(version.id, from);
  const names = useDimensionLabels(version);
  const count = ({ from: before, to }: Diff['samples']) =>
    `${formatInteger(before)} to ${formatInteger(to)} (${to < before ? '−' : '+'}${formatInteger(Math.abs(to - before))})`;
  return (
    <Computed started={started} what="the changes">
      {({ diff }) =>
        diff && (
          <>
            <Facts
              facts={{
                Samples: count(diff.samples),
                Rows: count(diff.rows),
                Added: formatInteger(diff.groups.added.length),
                Removed: formatInteger(diff.groups.removed.length),
                Trimmed: formatInteger(diff.groups.trimmed.length),
                Relabelled: formatInteger(diff.groups.relabelled.length),
              }}
            />
            {diff.transforms && <Compatibility changes={diff.transforms} />}
            <GroupChanges groups={diff.groups} version={version} from={from} />
            {diff.spec.map(({ field, from: before, to }) => (
              <Section key={field} title={`${labelAt(`/spec/${field}`)}, before and after`}>
                <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
                  {[before, to].map((value, side) => (
                    <Code key={side} block bg="var(--mantine-color-body)" mah={260} tabIndex={0}>
                      {value == null ? 'not set' : printJson(value)}
                    </Code>
                  ))}
                </SimpleGrid>
              </Section>
            ))}
            <Shifts title="Fitted statistics" shifts={diff.transforms?.shifts.map(fittedShift) ?? []} />
            <Shifts
              title="Statistics"
              shifts={Object.entries(diff.statistics).map(([column, shift]) => ({
                ...shift,
                column,
                names: names(column, shift.mean.length),
              }))}
            />
          </>
        )
      }
    </Computed>
  );
}

function GroupChanges({ groups, version, from }: { groups: Diff['groups']; version: Version; from: string }) {
  const labels = (edits: unknown[]) =>
    edits
      .map(asObject)
      .map((edit) => describeRelabel(edit))
      .join('; ') || 'as stored';
  const rows = [
    ...groups.removed.map((group) => ({ group, change: 'Removed', within: from })),
    ...groups.added.map((group) => ({ group, change: 'Added', within: version.id })),
    ...groups.trimmed.map(({ group, from: before, to }) => ({
      group,
      change: `Frames ${to.join(' to ')}, before ${before.join(' to ')}`,
      within: version.id,
    })),
    ...groups.relabelled.map(({ group, to }) => ({ group, change: `Relabelled: ${labels(to)}`, within: version.id })),
  ];
  const episode = ({ group, within }: (typeof rows)[number]) =>
    version.dataset && offers(version, 'curation') ? (
      <TextLink to={links.episode(version.dataset, group, undefined, within)}>{groupLabel(group)}</TextLink>
    ) : (
      groupLabel(group)
    );
  return (
    rows.length > 0 && (
      <Section title={rows.length > MOST_ROWS ? `The first ${MOST_ROWS} episodes` : 'Episodes'}>
        <DataTable
          label="changed episodes"
          rows={rows.slice(0, MOST_ROWS)}
          columns={[
            { title: 'Episode', cell: episode },
            { title: 'Change', cell: ({ change }) => change },
          ]}
        />
      </Section>
    )
  );
}

/** A step with statistics for each offset has too many to list, so each dimension shows the offset that moved most. */
function fittedShift({ part, column, dims, shift }: Schemas['FittedShift']): NamedShift {
  const size = (at: number) => Math.abs(shift.mean[at] ?? 0);
  const places = dims.map((_dim, first) =>
    [...shift.mean.keys()].filter((at) => at % dims.length === first).reduce((a, b) => (size(b) > size(a) ? b : a)),
  );
  return {
    column: part ? `${column} of ${part}` : column,
    names: dims.map((dim) => `[${dim}]`),
    mean: places.map((at) => shift.mean[at] ?? 0),
    std: places.map((at) => shift.std[at] ?? 1),
  };
}

function Compatibility({ changes: { incompatible } }: { changes: Schemas['TransformChanges'] }) {
  return incompatible.length > 0 ? (
    <Alert color="red" py="xs" title="A model trained on one of these versions must not use the other's transforms">
      {incompatible.join(' ')} To fine-tune with the same statistics, set “Statistics from” in the design.
    </Alert>
  ) : (
    <Alert color="teal" py="xs">
      The transforms and their statistics are the same, so a model trained on one version may use the other's.
    </Alert>
  );
}
