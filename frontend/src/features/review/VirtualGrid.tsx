import { useElementSize } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Camera } from '@/api/versions';
import classes from './gallery.module.css';

interface Props {
  label: string;
  count: number;
  columns: number;
  rowHeight: number;
  /** The item to keep in sight. */
  cursor: number;
  children: (position: number) => ReactNode;
}

const CARD_WIDTH = 200;
const PHONE_CARD_WIDTH = 170;

/** Fits cards into the element that gets `ref`. `captionHeight` is what a card's text, border and gap add to its picture. */
export function useCardLayout(camera: Camera | undefined, captionHeight: number) {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const columns = Math.max(1, Math.floor(width / (width < 3 * CARD_WIDTH ? PHONE_CARD_WIDTH : CARD_WIDTH)));
  const pictureHeight = camera ? (width / columns - 12) / camera.aspect : 0;
  return { ref, columns, rowHeight: width > 0 ? Math.round(captionHeight + pictureHeight) : 0 };
}

/** Renders only the rows in sight, so its cost does not grow with the count. */
export function VirtualGrid({ label, count, columns, rowHeight, cursor, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing that it returns is passed on or memoised.
  const rows = useVirtualizer({
    count: Math.ceil(count / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 1,
  });
  const cursorRow = Math.floor(cursor / columns);
  useEffect(() => rows.measure(), [rows, rowHeight]);
  useEffect(() => rows.scrollToIndex(cursorRow), [rows, cursorRow]);
  return (
    <div ref={scroller} className={classes.scroller} role="region" aria-label={label}>
      <div role="list" style={{ height: rows.getTotalSize(), position: 'relative' }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className={classes.row}
            style={{ top: start, height: rowHeight, gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
          >
            {Array.from({ length: Math.min(columns, count - index * columns) }, (_, at) =>
              children(index * columns + at),
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
