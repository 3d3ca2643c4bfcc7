import 'uplot/dist/uPlot.min.css';
import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef } from 'react';
import uPlot from 'uplot';
import { formatValue } from '@/lib/format';
import { dimensionColor, formatOffset, paddedSpans, type Signal } from './signals';

const HEIGHT = 190;
const FONT = '11px system-ui, sans-serif';
const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9].flatMap((power) => [power, 2 * power, 5 * power]);

interface Props {
  /** In rising offsets. */
  signal: Signal;
  playhead: number;
  onSeek: (offset: number) => void;
}

export function SignalChart({ signal, playhead, onSeek }: Props) {
  const { ref: frame, width } = useElementSize<HTMLDivElement>();
  const host = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const scheme = useComputedColorScheme();
  const seek = useEffectEvent(onSeek);
  const drawPlayhead = useEffectEvent((plot: uPlot) => {
    plot.ctx.fillStyle = themeColor('--mantine-color-text');
    plot.ctx.fillRect(plot.valToPos(playhead, 'x', true), plot.bbox.top, devicePixelRatio, plot.bbox.height);
  });

  useEffect(() => {
    if (!host.current || width === 0) {
      return;
    }
    const lines = signal.dimensions.map((_name, dimension) => signal.values.map((values) => values[dimension] ?? null));
    const hooks = {
      drawClear: [(plot: uPlot) => shadePadding(plot, signal)],
      draw: [(plot: uPlot) => drawPlayhead(plot)],
    };
    const plot = new uPlot({ ...options(signal), width, hooks }, [signal.offsets, ...lines], host.current);
    plot.over.addEventListener('click', (event) => seek(signal.offsets[plot.posToIdx(event.offsetX)] ?? 0));
    chart.current = plot;
    return () => {
      chart.current = null;
      plot.destroy();
    };
  }, [signal, width, scheme]);

  useEffect(() => {
    // A chart that has not drawn yet has no scale to keep.
    if (chart.current?.scales.x?.min != null) {
      chart.current.redraw(false);
    }
  }, [playhead]);

  return (
    <div
      ref={frame}
      role="img"
      aria-label={`Chart of ${signal.name} by offset`}
      style={{ height: HEIGHT, overflow: 'hidden' }}
    >
      <div ref={host} />
    </div>
  );
}

function themeColor(variable: string) {
  return getComputedStyle(document.documentElement).getPropertyValue(variable);
}

function options(signal: Signal): Omit<uPlot.Options, 'width'> {
  const grid = { stroke: 'rgb(128 128 128 / 0.18)', width: 1 };
  const axis = { font: FONT, stroke: () => themeColor('--mantine-color-dimmed'), grid, ticks: { show: false } };
  return {
    height: HEIGHT,
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: { x: { time: false } },
    axes: [
      { ...axis, size: 22, incrs: WHOLE_STEPS, values: (_plot, ticks) => ticks.map(formatOffset) },
      { ...axis, size: 52, values: (_plot, ticks) => ticks.map(formatValue) },
    ],
    series: [
      {},
      ...signal.dimensions.map((_name, dimension) => {
        const color = dimensionColor(dimension);
        return { stroke: color, width: 1.5, points: { size: 4, fill: color } };
      }),
    ],
  };
}

function shadePadding(plot: uPlot, signal: Signal) {
  plot.ctx.save();
  plot.ctx.fillStyle = themeColor('--surface-padding');
  plot.ctx.globalAlpha = 0.6;
  for (const [from, to] of paddedSpans(signal)) {
    const left = plot.valToPos(from, 'x', true);
    plot.ctx.fillRect(left, plot.bbox.top, plot.valToPos(to, 'x', true) - left, plot.bbox.height);
  }
  plot.ctx.restore();
}
