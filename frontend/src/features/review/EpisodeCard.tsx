import { Badge, Checkbox, Group, Text } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { useState } from 'react';
import { Link } from 'react-router';
import { pictureUrl, type Camera } from '@/api/versions';
import { formatCount, formatDuration, formatValue } from '@/lib/format';
import { KEEPS_FOCUS } from '@/lib/keys';
import { percent, shareAcross } from '@/lib/numbers';
import type { Curation } from './Curating';
import { EditBadges } from './EditBadges';
import { LENGTH, titleOf, type Episode } from './Episodes';
import classes from './gallery.module.css';
import { labelOf } from './view';

const SCRUB_STOPS = 16;
const PICTURE_HEIGHT = 240;
/** A card waits this long before it loads its picture, so one that only scrolls past loads nothing. */
const SETTLE_MS = 60;

interface Props {
  curation: Curation;
  episode: Episode;
  camera: Camera | undefined;
  to: string;
  /** The measure that the gallery is sorted by. */
  sort: string;
  isCursor: boolean;
  isSelected: boolean;
  onPoint: () => void;
  onSelect: (throughHere: boolean) => void;
}

export function EpisodeCard({ curation, episode, camera, to, sort, isCursor, isSelected, onPoint, onSelect }: Props) {
  const { episodes, fps } = curation;
  const edits = curation.editsOf(episode);
  const label = labelOf(episodes, episode.index, edits);
  const checks = [...new Set(episode.findings.map(({ check }) => titleOf(check)))];
  const measure = sort === LENGTH ? undefined : episodes.measures.get(sort)?.[episode.index];
  return (
    <div role="listitem" className={classes.card} data-selected={isSelected} data-cursor={isCursor}>
      <Link to={to} tabIndex={isCursor ? 0 : -1} onPointerDown={onPoint} data-episode={episode.id} draggable={false}>
        {camera && <Scrubber version={curation.rows.id} camera={camera} episode={episode} />}
        <div className={classes.caption}>
          <Group justify="space-between" wrap="nowrap" gap={4}>
            <Text size="sm" fw={600} truncate td={edits.exclude ? 'line-through' : undefined}>
              {episode.name}
            </Text>
            <Text size="xs" c="dimmed" flex="none" title={formatCount(episode.rows, 'frame')}>
              {measure != null
                ? formatValue(measure)
                : fps
                  ? formatDuration((1000 * episode.rows) / fps)
                  : formatCount(episode.rows, 'row')}
            </Text>
          </Group>
          <Text size="xs" c="dimmed" truncate title={label} h={17}>
            {label}
          </Text>
          <Group gap={4} wrap="nowrap" h={20} mt={4} pr={24}>
            <EditBadges edits={edits} />
            {checks.length > 0 && (
              <Badge color="yellow" title={checks.join(', ')}>
                {checks.length === 1 ? checks[0] : formatCount(checks.length, 'finding')}
              </Badge>
            )}
          </Group>
        </div>
      </Link>
      {curation.mayEdit && (
        <Checkbox
          className={classes.select}
          size="xs"
          tabIndex={-1}
          aria-label={`Select ${episode.name}`}
          checked={isSelected}
          readOnly
          onClick={(event) => onSelect(event.shiftKey)}
          {...KEEPS_FOCUS}
        />
      )}
    </div>
  );
}

function Scrubber({ version, camera, episode }: { version: string; camera: Camera; episode: Episode }) {
  const [stop, setStop] = useState<number>();
  const [isSettled, setSettled] = useState(false);
  const [failedUrl, setFailedUrl] = useState<string>();
  useTimeout(() => setSettled(true), SETTLE_MS, { autoInvoke: true });
  const position = Math.round(((stop ?? SCRUB_STOPS / 2) / SCRUB_STOPS) * (episode.rows - 1));
  const url = pictureUrl(version, camera.name, episode.firstRow + position, PICTURE_HEIGHT);
  return (
    <div
      className={classes.picture}
      onPointerMove={({ currentTarget, clientX }) =>
        setStop(Math.round(shareAcross(currentTarget, clientX) * SCRUB_STOPS))
      }
      onPointerLeave={() => setStop(undefined)}
    >
      {url === failedUrl && 'No frame'}
      {isSettled && url !== failedUrl && <img src={url} alt="" draggable={false} onError={() => setFailedUrl(url)} />}
      {stop !== undefined && <div className={classes.scrubbed} style={{ width: percent(stop, SCRUB_STOPS) }} />}
    </div>
  );
}
