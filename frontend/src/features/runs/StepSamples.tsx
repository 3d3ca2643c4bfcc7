import { Anchor, Button, Group, NumberInput, Paper, Text } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';
import { offers } from '@/api/kinds';
import { served } from '@/api/root';
import { camerasOf, useVersion, versionQuery, type Version } from '@/api/versions';
import { Empty } from '@/components/Empty';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { TextLink } from '@/components/TextLink';
import { formatCount, formatExact, formatInstant, formatInteger } from '@/lib/format';
import { groupLabel } from '@/lib/groups';
import { asObject, valueAt, type JsonObject } from '@/lib/json';
import { links } from '@/lib/links';
import { useIntegerParameter } from '@/lib/url';
import { useStepSamples, type Run } from './api';
import classes from './steps.module.css';

const AT_ONCE = 64;

/** The samples of one step, each a link to its place in its episode. */
export function StepSamples({ run }: { run: Run }) {
  const [step, setStep] = useIntegerParameter('step');
  const version = useVersion(run.version);
  const field = (
    <NumberInput
      size="xs"
      w={130}
      aria-label="Step"
      leftSection="Step"
      leftSectionWidth={44}
      leftSectionProps={{ style: { fontSize: 12 } }}
      allowDecimal={false}

      allowNegative={false}
      value={step}
      onChange={(value) => typeof value === 'number' && setStep(value)}
    />
  );
  if (run.total_steps === 0) {
    return <Empty title="No steps">The version has too few samples for a batch. Start a run with a smaller one.</Empty>;
  }
  return (
    <Section title="Samples of a step" actions={field}>
      {step < 0 || step >= (run.total_steps ?? Infinity) ? (
        <Empty title={`There is no step ${formatInteger(step)}`}>
          Steps count from 0
          {run.total_steps != null && `, and this run ends with step ${formatInteger(run.total_steps - 1)}`}.
        </Empty>
      ) : (
        <Loaded query={version} what="the version">
          {(loaded) => <Samples run={run} step={step} version={loaded} />}
        </Loaded>
      )}
    </Section>
  );
}

function Samples({ run, step, version }: { run: Run; step: number; version: Version }) {
  const query = useStepSamples(run.id, step);
  const [shown, setShown] = useState(AT_ONCE);
  const parts = [valueAt(version.spec, ['parts']) ?? []].flat().map(asObject);
  const partVersions = useQueries({ queries: parts.map((part) => versionQuery(String(part.version))) });
  const sourceOf = (sample: JsonObject) =>
    parts.length === 0 ? version : partVersions[parts.findIndex(({ name }) => name === sample._dataset_name)]?.data;
  return (
    <Loaded query={query} what="the samples">
      {({ epoch, samples, step: shownStep }) => (
        <>
          <Text size="xs" c="dimmed">
            {formatCount(samples.length, 'sample')} of epoch {formatInteger(epoch)}, over all ranks, in step{' '}
            {formatInteger(shownStep)}.
          </Text>
          <div className={classes.samples}>
            {samples
              .slice(0, shown)
              .map(asObject)
              .map((sample, place) => (
                <SampleCard key={place} version={version} source={sourceOf(sample)} sample={sample} />
              ))}
          </div>
          {samples.length > shown && (
            <Group>
              <Button variant="subtle" size="xs" onClick={() => setShown(shown + AT_ONCE)}>
                Show more samples
              </Button>
            </Group>
          )}
        </>
      )}
    </Loaded>
  );
}

/** In a mixture, `source` is the part that the sample is from. */
function SampleCard({
  version,
  source,
  sample,
}: {
  version: Version;
  source: Version | undefined;
  sample: JsonObject;
}) {
  const index = Number(sample._sample_index);
  const keys = source?.columns.filter(({ role }) => role === 'key').map(({ name }) => sample[name]) ?? [];
  const hasEpisode = source !== undefined && offers(source, 'curation') && keys.every((key) => key !== undefined);
  const [group, frame] = [keys.slice(0, -1), keys.at(-1)];
  const isTime = typeof frame !== 'number' || valueAt(source?.spec, ['freq']) !== undefined;
  const entity = valueAt(source?.spec, ['entity', 'table']);
  const samplePage = `${links.version(version.id)}?sample=${index}`;
  const camera = camerasOf(version)[0];
  const anchorStep = Math.max(0, version.columns.find(({ name }) => name === camera?.name)?.offsets?.indexOf(0) ?? 0);
  return (
    <Paper p={4} fz="xs">
      {hasEpisode && source.dataset && (
        <Anchor
          component={Link}
          to={
            isTime
              ? links.series(source.dataset, group, frame, source.id)
              : links.episode(source.dataset, group, frame, source.id)
          }
          display="block"
        >
          {camera && (
            <img
              alt=""
              loading="lazy"
              style={{ aspectRatio: camera.aspect }}
              src={served(
                `/api/v1/versions/${version.id}/samples/${index}/frame?column=${encodeURIComponent(camera.name)}&step=${anchorStep}&format=jpeg`,
              )}
            />
          )}
          <b>
            {groupLabel(group)}, {!isTime && 'frame '}
            {String(frame)}
          </b>
        </Anchor>
      )}
      {typeof entity === 'string' && (
        <b>
          {entity} {formatExact(sample.entity)}, {formatInstant(sample.anchor_time)}
        </b>
      )}
      <div className={classes.sample}>
        <TextLink to={samplePage}>
          Sample {formatInteger(index)}
          {typeof sample._dataset_name === 'string' && ` from ${sample._dataset_name}`}
        </TextLink>
      </div>
    </Paper>
  );
}
