import { Badge, Checkbox, Group, Text } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { pictureUrl, type Camera } from '@/api/versions';
import { formatCount, formatInteger } from '@/lib/format';
import { KEEPS_FOCUS } from '@/lib/keys';
import { percent, shareAcross } from '@/lib/numbers';
import type { Curation } from './Curating';
import { EditBadges } from './EditBadges';
import { formatLength, formatMeasure, LENGTH, titleOf, type Episode } from './Episodes';
import classes from './gallery.module.css';
import { stretchOf } from './trims';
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
  const [start, end] = stretchOf(episode, edits.trim);
  const label = labelOf(episodes, episode.index, edits);
  const checks = [...new Set(episode.findings.map(({ check }) => titleOf(check)))];
  const measure = sort === LENGTH ? undefined : episodes.measures.get(sort)?.[episode.index];
  return (
    <div role="listitem" className={classes.card} data-selected={isSelected} data-cursor={isCursor}>
      <Link to={to} tabIndex={isCursor ? 0 : -1} onPointerDown={onPoint} data-episode={episode.id} draggable={false}>
        {camera && <Scrubber version={curation.rows.id} camera={camera} episode={episode} />}
        <Caption
          name={episode.name}
          isStruck={edits.exclude !== null}
          figure={measure != null ? formatMeasure(sort, measure) : formatLength(end + 1 - start, fps)}
          figureTitle={`${edits.trim ? `${formatInteger(end + 1 - start)} of ` : ''}${formatCount(episode.rows, 'frame')}`}
          label={label}
        >
          <div className={classes.badges}>
            <EditBadges edits={edits} />
            {checks.length > 0 && (
              <Badge color="yellow" title={checks.join(', ')}>
                {checks.length === 1 ? checks[0] : formatCount(checks.length, 'finding')}
              </Badge>
            )}
          </div>
        </Caption>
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

interface CaptionProps {
  name: string;
  isStruck?: boolean;
  figure: string;
  figureTitle?: string;
  label: string | undefined;
  children?: ReactNode;
}

export function Caption({ name, isStruck, figure, figureTitle, label, children }: CaptionProps) {
  return (
    <div className={classes.caption}>
      <Group justify="space-between" wrap="nowrap" gap={4}>
        <Text size="sm" fw={600} truncate td={isStruck ? 'line-through' : undefined}>
          {name}
        </Text>
        <Text size="xs" c="dimmed" flex="none" title={figureTitle}>
          {figure}
        </Text>
      </Group>
      <Text size="xs" c="dimmed" truncate title={label} h={17}>
        {label}
      </Text>
      {children}
    </div>
  );
}

export function Scrubber({ version, camera, episode }: { version: string; camera: Camera; episode: Episode }) {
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
