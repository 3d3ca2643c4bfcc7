import { Code, NativeSelect, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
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
import { dimensionColor } from '@/lib/colors';
import { formatInteger } from '@/lib/format';
import { describeRelabel, groupLabel } from '@/lib/groups';
import { asObject, printJson } from '@/lib/json';
import { links } from '@/lib/links';
import { percent } from '@/lib/numbers';
import { useQueryParameter } from '@/lib/url';
import { labelAt } from '@/lib/wording';
import { useDiff } from './api';
import classes from './plots.module.css';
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
            <Shifts statistics={diff.statistics} version={version} />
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

function Shifts({ statistics, version }: { statistics: Diff['statistics']; version: Version }) {
  const names = useDimensionLabels(version);
  const moved = Object.entries(statistics)
    .filter(([, { mean }]) => mean.some(Boolean))
    .sort(([, a], [, b]) => b.mean.length - a.mean.length);
  const furthest = moved.flatMap(([, { mean }]) => mean).reduce((most, shift) => Math.max(most, Math.abs(shift)), 0.1);
  const fixed = (value: number | null | undefined) => value?.toFixed(3);
  return (
    moved.length > 0 && (
      <Section title="Statistics">
        <Text size="xs" c="dimmed">
          How far each mean moved, in the earlier standard deviations, and the new deviation over the earlier one.
        </Text>
        <div className={classes.cards}>
          {moved.map(([column, { mean, std }]) => (
            <Paper key={column} p="xs" component="figure" m={0} aria-label={column}>
              <Text size="xs" fw={600} component="figcaption" truncate>
                {column}
              </Text>
              <table className={classes.dimensions}>
                <thead>
                  <tr>
                    <th>Dimension</th>
                    <th>Shift in std</th>
                    <th>Direction</th>
                    <th>Std ratio</th>
                  </tr>
                </thead>
                <tbody>
                  {names(column, mean.length).map((name, at) => (
                    <tr key={at}>
                      <td title={name}>{name}</td>
                      <td>{fixed(mean[at])}</td>
                      <td>
                        <div className={classes.box} style={{ color: dimensionColor(at) }}>
                          <div
                            style={{
                              left: percent(furthest + Math.min(0, mean[at] ?? 0), 2 * furthest),
                              width: percent(Math.abs(mean[at] ?? 0), 2 * furthest),
                            }}
                          />
                          <div className={classes.median} style={{ left: '50%' }} />
                        </div>
                      </td>
                      <td>{fixed(std[at])}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </Paper>
          ))}
        </div>
      </Section>
    )
  );
}
