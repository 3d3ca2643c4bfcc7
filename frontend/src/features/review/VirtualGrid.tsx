import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ReactNode } from 'react';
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
    <div ref={scroller} className={classes.scroller} role="region" aria-label={label} tabIndex={0}>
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
