import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { dimensionColor } from '@/lib/colors';
import { formatValue } from '@/lib/format';
import { percent, shareAcross } from '@/lib/numbers';
import classes from './charts.module.css';

const FONT = '11px system-ui, sans-serif';
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9].flatMap((power) => [power, 2 * power, 5 * power]);
const MARGINS = { top: 8, right: 14, bottom: 22, left: 56 };
const MOST_POINTS_MARKED = 64;

interface Props {
  label: string;
  height: number;
  /** The x values: integers in ascending order. */
  x: number[];
  lines: (number | null)[][];
  /** If set, only this line is shown. */
  only?: number;
  formatX?: (x: number) => string;
  onSeek?: (x: number) => void;
  /** Markers to draw over the plot. */
  children?: ReactNode;
}

export function LineChart({ label, height, x, lines, only, formatX = String, onSeek, children }: Props) {
  const { ref: frame, width } = useElementSize<HTMLDivElement>();
  const host = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme();
  const [isSeeking, setSeeking] = useState(false);

  useEffect(() => {
    if (host.current && width > 0) {
      const plot = new uPlot(
        { ...options(x, lines.length, only, formatX), width, height },
        [x, ...lines],
        host.current,
      );
      return () => plot.destroy();
    }
  }, [x, lines, only, formatX, width, height, scheme]);

  function seek({ currentTarget, clientX }: { currentTarget: Element; clientX: number }) {
    const [first, last] = extent(x);
    onSeek?.(Math.round(first + shareAcross(currentTarget, clientX) * (last - first)));
  }

  return (
    <div ref={frame} role="img" aria-label={label} className={classes.chart} style={{ height }}>
      <div ref={host} />
      <div
        className={classes.plot}
        style={MARGINS}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setSeeking(true);
          seek(event);
        }}
        onPointerMove={(event) => isSeeking && seek(event)}
        onLostPointerCapture={() => setSeeking(false)}
      >
        {children}
      </div>
    </div>
  );
}

function extent(x: number[]): [number, number] {
  const first = x[0] ?? 0;
  return [first, Math.max(first + 1, x.at(-1) ?? 0)];
}

function across(x: number[], value: number) {
  const [first, last] = extent(x);
  return percent(value - first, last - first);
}

export function ChartPlayhead({ x, at }: { x: number[]; at: number }) {
  return <div className={classes.playhead} style={{ transform: `translateX(${across(x, at)})` }} />;
}

export function ChartSpan({ x, from, to, color }: { x: number[]; from: number; to: number; color: string }) {
  const style = { left: across(x, from), right: `calc(100% - ${across(x, to)})`, background: color };
  return <div className={classes.span} style={style} />;
}

function options(x: number[], lines: number, only: number | undefined, formatX: (x: number) => string) {
  const stroke = () => getComputedStyle(document.documentElement).getPropertyValue('--mantine-color-dimmed');
  const axis = { font: FONT, stroke, grid: { stroke: 'rgb(128 128 128 / 0.18)', width: 1 }, ticks: { show: false } };
  return {
    padding: [MARGINS.top, MARGINS.right, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: extent(x) } },
    axes: [
      {
        ...axis,
        size: MARGINS.bottom,
        space: 24 + 7 * formatX(x.at(-1) ?? 0).length,
        incrs: WHOLE_STEPS,
        values: (_plot, ticks) => ticks.map(formatX),
      },
      { ...axis, size: MARGINS.left, space: 24, values: (_plot, ticks) => ticks.map(formatValue) },
    ],
    series: [
      {},
      ...Array.from({ length: lines }, (_, line) => ({
        show: only === undefined || only === line,
        stroke: dimensionColor(line),
        width: 1.5,
        points: { show: x.length <= MOST_POINTS_MARKED, size: 4, fill: dimensionColor(line) },
      })),
    ],
  } satisfies Partial<uPlot.Options>;
}
