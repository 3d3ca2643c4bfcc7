import { Center, Group, Text, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import { served } from '@/api/root';
import { DepthScale } from '@/components/DepthScale';
import { formatOffset } from '@/lib/format';
import classes from './samples.module.css';
import { nearest, type Track } from './signals';
import { TrackCard } from './TrackCard';

/** A camera's track, whose values are the frames' URLs. */
export interface Camera extends Track<string | null> {
  height: number;
  width: number;
  isDepth: boolean;
}

const MOST_THUMBNAILS = 16;

interface Props {
  camera: Camera;
  playhead: number;
  onSeek: (offset: number) => void;
}

export function CameraCard({ camera, playhead, onSeek }: Props) {
  const position = nearest(camera.offsets, playhead);
  const first = Math.max(0, Math.min(position - MOST_THUMBNAILS / 2, camera.offsets.length - MOST_THUMBNAILS));
  return (
    <TrackCard track={camera} position={position}>
      <Frame camera={camera} position={position} />
      {camera.isDepth && <DepthScale />}
      {camera.offsets.length > 1 && (
        <Group gap={4}>
          {camera.offsets.slice(first, first + MOST_THUMBNAILS).map((offset, shown) => (
            <UnstyledButton
              key={offset}
              className={classes.thumbnail}
              aria-label={`Show offset ${offset}`}
              aria-pressed={first + shown === position}
              data-padded={camera.padded[first + shown]}
              onClick={() => onSeek(offset)}
            >
              <Frame camera={camera} position={first + shown} />
              {formatOffset(offset)}
              {camera.padded[first + shown] && ' pad'}
            </UnstyledButton>
          ))}
        </Group>
      )}
    </TrackCard>
  );
}

function Frame({ camera: { name, values, offsets, width, height }, position }: { camera: Camera; position: number }) {
  const url = values[position];
  const [failedUrl, setFailedUrl] = useState<string>();
  const aspectRatio = `${width} / ${height}`;
  if (!url || url === failedUrl) {
    return (
      <Center className={classes.frame} display="flex" bg="var(--surface-page)" style={{ aspectRatio }}>
        <Text size="xs" c="dimmed">
          {url ? 'Not loaded' : 'No frame'}
        </Text>
      </Center>
    );
  }
  const label = `${name} at offset ${offsets[position] ?? 0}`;
  return (
    <img
      className={classes.frame}
      style={{ aspectRatio }}
      src={served(url)}
      alt={label}
      onError={() => setFailedUrl(url)}
    />
  );
}
