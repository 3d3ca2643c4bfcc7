/** One column of a sample: a value and a padding flag for each offset. */
export interface Track<T> {
  name: string;
  offsets: number[];
  values: T[];
  padded: boolean[];
}

export interface Signal extends Track<(number | null)[]> {
  dimensions: string[];
}

/** Sorts a track by offset and removes repeated offsets, as a chart needs. */
export function inOffsetOrder<T extends Track<unknown>>(track: T): T {
  const positions = [...new Map(track.offsets.map((offset, position) => [offset, position]))].sort(([a], [b]) => a - b);
  const pick = <V>(items: V[]) => positions.map(([, position]) => items[position] as V);
  return { ...track, offsets: pick(track.offsets), values: pick(track.values), padded: pick(track.padded) };
}

/** The position of the offset that is closest to the playhead. */
export function nearest(offsets: number[], playhead: number) {
  const distance = (position: number) => Math.abs((offsets[position] ?? 0) - playhead);
  return offsets.reduce((best, _offset, position) => (distance(position) < distance(best) ? position : best), 0);
}

/** The ranges of a sorted track that are padding. Each extends halfway to the real values beside it. */
export function paddedSpans({ offsets, padded }: Track<unknown>): [number, number][] {
  const spans: [number, number][] = [];
  offsets.forEach((offset, position) => {
    if (!padded[position]) {
      return;
    }
    const end = (offset + (offsets[position + 1] ?? offset)) / 2;
    const open = padded[position - 1] ? spans.at(-1) : undefined;
    if (open) {
      open[1] = end;
    } else {
      spans.push([(offset + (offsets[position - 1] ?? offset)) / 2, end]);
    }
  });
  return spans;
}

/** A number or a tensor as a flat list. NaN and the infinities, which travel as text, cannot be drawn. */
export function flatNumbers(value: unknown): (number | null)[] {
  if (Array.isArray(value)) {
    return value.flatMap(flatNumbers);
  }
  return [value !== null && Number.isFinite(Number(value)) ? Number(value) : null];
}
