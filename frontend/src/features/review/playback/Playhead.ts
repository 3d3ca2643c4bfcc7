import { useEffect, useSyncExternalStore } from 'react';
import { clamp } from '@/lib/numbers';
import type { Reel } from './Reel';

/** The position in an episode that cameras, plots and the timeline share. Moving it renders only its subscribers. */
export class Playhead {
  private current: number;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly rows: number,
    position: number,
  ) {
    this.current = clamp(position, 0, rows - 1);
  }

  readonly position = () => this.current;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  seek(position: number) {
    this.current = clamp(position, 0, this.rows - 1);
    this.listeners.forEach((listener) => listener());
  }

  /** The position this many strides ahead. Past the end of the episode, it wraps to the start. */
  after(strides: number, stride: number) {
    const next = (Math.floor(this.current / stride) + strides) * stride;
    return next < this.rows ? next : 0;
  }
}

export function usePosition(playhead: Playhead) {
  return useSyncExternalStore(playhead.subscribe, playhead.position);
}

/** After a longer pause than this, as in a hidden tab, playback resumes where it was instead of skipping ahead. */
const LONGEST_CATCH_UP_MS = 250;

const USUAL_FPS = 30;

/** Moves the playhead by the clock, in a loop. It waits for frames that have not arrived. */
export function usePlayback(
  playhead: Playhead,
  reels: Reel[],
  fps: number | null | undefined,
  speed: number,
  isPlaying: boolean,
) {
  useEffect(() => {
    if (!isPlaying) {
      return;
    }
    let before: number | undefined;
    let owed = 0;
    let request = requestAnimationFrame(function tick(now) {
      owed += (Math.min(LONGEST_CATCH_UP_MS, now - (before ?? now)) * (fps ?? USUAL_FPS)) / 1000;
      before = now;
      if (owed >= 1) {
        const next = playhead.after(Math.floor(owed), speed);
        const waiting = reels.filter((reel) => !reel.has(next));
        waiting.forEach((reel) => reel.want(next, speed));
        owed = waiting.length > 0 ? 1 : owed % 1;
        if (waiting.length === 0) {
          playhead.seek(next);
        }
      }
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playhead, reels, fps, speed, isPlaying]);
}
