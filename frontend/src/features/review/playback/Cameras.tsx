import { ActionIcon } from '@mantine/core';
import { Pause, Play } from 'lucide-react';
import type { Camera } from '@/api/versions';
import { KEEPS_FOCUS } from '@/lib/keys';
import classes from './camera.module.css';
import { CameraView } from './CameraView';
import type { Playhead } from './Playhead';
import type { Reel } from './Reel';

interface Props {
  cameras: Camera[];
  /** One for each camera. */
  reels: Reel[];
  playhead: Playhead;
  stride: number;
}

export function Cameras({ cameras, reels, playhead, stride }: Props) {
  return (
    <div className={classes.cameras}>
      {reels.map((reel, index) => (
        <CameraView
          key={reel.camera}
          reel={reel}
          aspect={cameras[index]?.aspect ?? 1}
          isDepth={cameras[index]?.isDepth ?? false}
          playhead={playhead}
          stride={stride}
        />
      ))}
    </div>
  );
}

export function PlayButton({ isPlaying, title, onClick }: { isPlaying: boolean; title?: string; onClick: () => void }) {
  return (
    <ActionIcon size={30} aria-label={isPlaying ? 'Pause' : 'Play'} title={title} onClick={onClick} {...KEEPS_FOCUS}>
      {isPlaying ? <Pause size={16} /> : <Play size={16} />}
    </ActionIcon>
  );
}
