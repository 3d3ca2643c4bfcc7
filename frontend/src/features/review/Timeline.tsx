import { useRef, useState, type ReactNode } from 'react';
import { KEEPS_FOCUS } from '@/lib/keys';
import { clamp, percent, shareAcross } from '@/lib/numbers';
import { orderAt } from '@/lib/orders';
import { titleOf, type Episode } from './Episodes';
import { usePosition, type Playhead } from './playback/Playhead';
import classes from './player.module.css';
import { between, outside, placeOf, stretchesOf, type Stretch } from './trims';

interface Props {
  episode: Episode;
  playhead: Playhead;
  kept: Stretch;
  onSeek: (position: number) => void;
  /** If undefined, the trim is shown without handles and cannot be changed. */
  onTrim: ((kept: Stretch) => void) | undefined;
  /** Where the stretch that is being marked starts. */
  mark?: number;
  /** Lanes, which are shown below the track. */
  children?: ReactNode;
}

const HANDLE_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Timeline({ episode, playhead, kept, onSeek, onTrim, mark, children }: Props) {
  const { rows, first } = episode;
  const track = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<Stretch>();
  const shown = dragged ?? kept;
  const place = (stretch: Stretch) => placeOf(stretch, rows);
  const pointed = (clientX: number) => (track.current ? shareAcross(track.current, clientX) * rows : 0);

  /** The trim with one end moved. The picture follows, to show where the cut falls. */
  function moved(side: number, position: number) {
    const stretch: Stretch =
      side === 0 ? [clamp(position, 0, shown[1]), shown[1]] : [shown[0], clamp(position, shown[0], rows - 1)];
    onSeek(stretch[side] ?? 0);
    return stretch;
  }

  const marks = episode.findings.flatMap((finding) =>
    stretchesOf(episode, finding).map((stretch) => ({ finding, stretch })),
  );

  return (
    <div className={classes.timeline} role="group" aria-label="Timeline">
      <div
        ref={track}
        className={classes.track}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          onSeek(Math.floor(pointed(event.clientX)));
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && onSeek(Math.floor(pointed(event.clientX)))
        }
      >
        {outside(shown, rows).map((stretch) => (
          <div key={stretch[0]} className={classes.cut} style={place(stretch)} />
        ))}
        {mark !== undefined && <Marked mark={mark} playhead={playhead} rows={rows} />}
        <Needle playhead={playhead} rows={rows} />
      </div>
      {onTrim &&
        shown.map((position, side) => (
          <div
            key={side}
            className={classes.handle}
            style={{ left: percent(position + side, rows), translate: side === 0 ? '-100%' : undefined }}
            role="slider"
            tabIndex={0}
            aria-label={side === 0 ? 'Trim start' : 'Trim end'}
            aria-valuemin={first}
            aria-valuemax={orderAt(episode, rows - 1)}
            aria-valuenow={orderAt(episode, position)}
            {...KEEPS_FOCUS}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={({ currentTarget, pointerId, clientX }) =>
              currentTarget.hasPointerCapture(pointerId) && setDragged(moved(side, Math.round(pointed(clientX)) - side))
            }
            onLostPointerCapture={() => {
              setDragged(undefined);
              if (dragged) {
                onTrim(dragged);
              }
            }}
            onKeyDown={({ key }) => key in HANDLE_KEYS && onTrim(moved(side, position + (HANDLE_KEYS[key] ?? 0)))}
          />
        ))}
      {children}
      <div className={classes.marks}>
        {marks.map(({ finding, stretch }, index) => (
          <div
            key={index}
            role="img"
            aria-label={`${titleOf(finding.check)} from frame ${orderAt(episode, stretch[0])} to ${orderAt(episode, stretch[1])}`}
            title={`${titleOf(finding.check)}: ${finding.detail}`}
            style={place(stretch)}
            onClick={() => onSeek(stretch[0])}
          >
            {titleOf(finding.check)}
          </div>
        ))}
      </div>
    </div>
  );
}

function Marked({ mark, playhead, rows }: { mark: number; playhead: Playhead; rows: number }) {
  const style = placeOf(between(mark, usePosition(playhead)), rows);
  return <div role="img" aria-label="The marked stretch" className={classes.marked} style={style} />;
}

function Needle({ playhead, rows }: { playhead: Playhead; rows: number }) {
  return (
    <div
      className={classes.needle}
      style={{ transform: `translateX(${percent(usePosition(playhead) + 0.5, rows)})` }}
    />
  );
}
