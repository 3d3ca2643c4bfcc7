import { useEffect, useRef, useState } from 'react';
import { DepthScale } from '@/components/DepthScale';
import { Failure } from '@/components/Failure';
import classes from './camera.module.css';
import type { Playhead } from './Playhead';
import type { Reel } from './Reel';

interface Props {
  reel: Reel;
  aspect: number;
  isDepth: boolean;
  playhead: Playhead;
  stride: number;
}

export function CameraView({ reel, aspect, isDepth, playhead, stride }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isWaiting, setWaiting] = useState(true);
  const [fault, setFault] = useState<string>();
  const [error, setError] = useState<Error>();

  useEffect(() => {
    let asked = 0;
    let drawn = 0;
    function show() {
      const position = playhead.position();
      const turn = ++asked;
      reel.want(position, stride);
      const picture = reel.picture(position);
      setWaiting(!picture);
      setError(reel.error);
      void picture?.then((bitmap) => {
        // Pictures can finish decoding out of order.
        if (turn > drawn && canvas.current) {
          drawn = turn;
          setFault(typeof bitmap === 'string' ? bitmap : undefined);
          draw(canvas.current, bitmap, position);
        }
      });
    }
    const stops = [playhead.subscribe(show), reel.subscribe(show)];
    show();
    return () => stops.forEach((stop) => stop());
  }, [reel, playhead, stride]);
  useEffect(() => () => reel.release(), [reel]);

  return (
    <figure className={classes.camera} style={{ flexGrow: aspect }}>
      <div className={classes.screen} style={{ aspectRatio: aspect }}>
        <canvas ref={canvas} role="img" aria-label={reel.camera} hidden={fault !== undefined} />
        {fault && <p>{fault}</p>}
        <Failure title="Could not load the frames" error={error} onRetry={() => reel.retry()} />
      </div>
      {isDepth && <DepthScale />}
      <figcaption>
        {reel.camera}
        {isWaiting && !error && ' · loading'}
      </figcaption>
    </figure>
  );
}

function draw(canvas: HTMLCanvasElement, picture: ImageBitmap | string, position: number) {
  // A bitmap that was closed meanwhile has no width.
  if (typeof picture !== 'string' && picture.width > 0) {
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      canvas.width = picture.width;
      canvas.height = picture.height;
    }
    canvas.getContext('2d')?.drawImage(picture, 0, 0);
    canvas.dataset.position = String(position);
  }
}
