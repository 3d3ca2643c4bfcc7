import { Button, Divider, Group, Kbd, Paper, SimpleGrid, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { formatCount } from '@/lib/format';
import { describeRelabel } from '@/lib/groups';
import { KEEPS_FOCUS, type KeyBinding } from '@/lib/keys';
import { orderAt } from '@/lib/orders';
import { annotating } from './annotations/annotating';
import type { Curation } from './Curating';
import { EditBadges } from './EditBadges';
import { formatMeasure, suggestedTrim, titleOf, type Episode } from './Episodes';
import type { FrameNames } from './frameNames';
import classes from './player.module.css';
import { QualityCheck } from './QualityCheck';
import { hasExactOrders, stretchesOf, stretchOf } from './trims';
import { labelOf } from './view';

const MOST_RELABELS = 6;

interface Props {
  curation: Curation;
  episode: Episode;
  names: FrameNames;
  /** Each button runs one of these key bindings, and is hidden if its binding is absent. */
  bindings: KeyBinding[];
  onSeek: (position: number) => void;
}

export function EpisodePanel({ curation, episode, names, bindings, onSeek }: Props) {
  const { episodes } = curation;
  const edits = curation.editsOf(episode);
  const [start, end] = stretchOf(episode, edits.trim);
  const button = (label: string, key: string, variant = 'default') => {
    const binding = bindings.find(({ keys }) => keys.includes(key));
    return (
      binding && (
        <Button
          size="xs"
          px="xs"
          variant={variant}
          justify="space-between"
          aria-keyshortcuts={key}
          rightSection={
            <Kbd size="xs" aria-hidden>
              {key.replace('Shift+', '⇧').toUpperCase()}
            </Kbd>
          }
          onClick={() => binding.run(key)}
          {...KEEPS_FOCUS}
        >
          {label}
        </Button>
      )
    );
  };
  return (
    <Paper p="sm" component="section" aria-label="Episode" className={classes.panel}>
      <Stack gap="xs">
        <Title order={2}>{episode.name}</Title>
        <Text size="sm">{labelOf(episodes, episode.index, edits)}</Text>
        <Group gap={4} mih={20}>
          <EditBadges edits={edits} />
          {!edits.keep && !edits.exclude && (
            <Text size="xs" c="dimmed">
              Not reviewed
            </Text>
          )}
        </Group>
        <SimpleGrid cols={2} spacing={6}>
          {button('Keep', 'k', 'filled')}
          {button('Exclude', 'x')}
          {button('Start here', 'i')}
          {button('End here', 'o')}
          {button('Relabel', 'r')}
          {button('Similar', 'f')}
          {button('Mark', 'm')}
          {button('Subtask', 'a')}
          {button('Success', 'y')}
          {button('Failure', 'Shift+y')}
        </SimpleGrid>
        {suggestedTrim(episode) && button('Accept the suggested trim', 't', 'light')}
        {button(annotating(curation, episode).pauseFrom(0) ? 'Skip the next pause' : 'Skip a stretch', 'g')}
        <Stack gap={2} fz="xs" c="dimmed">
          {!hasExactOrders(episode) && (
            <div>Its order values are too large to trim here. Set trims in the definition.</div>
          )}
          {edits.exclude?.reason && <div>Reason: {edits.exclude.reason}</div>}
          {edits.trim && (
            <div>
              Keeps {names.long(orderAt(episode, start))} to {names.short(orderAt(episode, end))}: {end + 1 - start} of{' '}
              {episode.rows}.
            </div>
          )}
          {edits.relabel.slice(-MOST_RELABELS).map((edit, index) => (
            <div key={index}>{describeRelabel(edit, (bound) => names.long(Number(bound)))}</div>
          ))}
          {edits.relabel.length > MOST_RELABELS && <div>The timeline has all {edits.relabel.length} labels.</div>}
        </Stack>
        {(episodes.table.findings || curation.mayEdit) && <Divider />}
        {episodes.table.findings ? (
          <Title order={3}>
            {episode.findings.length === 0 ? 'No findings' : formatCount(episode.findings.length, 'finding')}
          </Title>
        ) : (
          <QualityCheck version={curation.rows.id} />
        )}
        {episode.findings.map((finding, index) => (
          <UnstyledButton
            key={index}
            className={classes.finding}
            onClick={() => onSeek(stretchesOf(episode, finding)[0]?.[0] ?? 0)}
            {...KEEPS_FOCUS}
          >
            <b>{titleOf(finding.column ? `${finding.check}:${finding.column}` : finding.check)}</b>
            <br />
            {finding.detail}
          </UnstyledButton>
        ))}
        <Divider />
        <dl className={classes.measures} aria-label="Measures">
          {[...episodes.measures]
            .filter(([, values]) => values[episode.index] != null)
            .map(([measure, values]) => (
              <div key={measure}>
                <dt title={measure}>{titleOf(measure)}</dt>
                <dd>{formatMeasure(measure, values[episode.index])}</dd>
              </div>
            ))}
        </dl>
      </Stack>
    </Paper>
  );
}
