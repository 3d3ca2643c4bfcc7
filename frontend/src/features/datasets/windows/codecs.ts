import { isObject } from '@/lib/json';

/**
 * How a spec's value is typed into one text field. Text that cannot be read goes into the spec as it
 * is, so the server refuses the draft and a stale value is never saved in its place.
 */
export interface Codec {
  /** Returns `undefined` for text that cannot be read. */
  read: (text: string) => unknown;
  write: (numbers: number[]) => string;
  /** Replaces the server's complaint about text that cannot be read. */
  hint?: string;
  /** Between an object's keys and their values. */
  joiner?: string;
}

export function parse(codec: Codec, text: string): unknown {
  return text.trim() === '' ? undefined : (codec.read(text) ?? text);
}

export function format(codec: Codec, value: unknown): string {
  if (value === undefined || value === null) {
    return '';
  }
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) {
    return codec.write(value);
  }
  if (isObject(value) && codec.joiner) {
    return Object.entries(value)
      .map((entry) => entry.join(codec.joiner))
      .join(', ');
  }
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Stops a slip such as 0..1500000000 from freezing the page. The server's own limit is a setting. */
const MOST_OFFSETS = 1_000_000;

function readOffsets(text: string) {
  const offsets: number[] = [];
  const parts = text.replace(/\s*\.\.\s*/g, '..').split(/[\s,[\]]+/);
  for (const part of parts.filter(Boolean)) {
    const range = /^([+-]?\d{1,10})(?:\.\.([+-]?\d{1,10}))?$/.exec(part);
    if (!range) {
      return undefined;
    }
    const first = Number(range[1]);
    const distance = Number(range[2] ?? range[1]) - first;
    if (offsets.length + Math.abs(distance) >= MOST_OFFSETS) {
      return undefined;
    }
    for (let step = 0; step <= Math.abs(distance); step++) {
      offsets.push(first + step * Math.sign(distance));
    }
  }
  return offsets;
}

function writeOffsets(offsets: number[]) {
  const runs: number[][] = [];
  for (const offset of offsets) {
    const run = runs.at(-1);
    if (run?.at(-1) === offset - 1) {
      run.push(offset);
    } else {
      runs.push([offset]);
    }
  }
  return runs.map((run) => (run.length > 2 ? [run[0], run.at(-1)].join('..') : run.join(', '))).join(', ');
}

function readNumbers(text: string, separator: RegExp) {
  const numbers = text.split(separator).filter(Boolean).map(Number);
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

function integers(count: number, joiner: string, hint: string): Codec {
  return {
    read: (text) => {
      const numbers = readNumbers(text.replace(/[x×]/gi, ' '), /[\s,[\]]+/);
      return numbers?.length === count && numbers.every(Number.isInteger) ? numbers : undefined;
    },
    write: (numbers) => numbers.join(joiner),
    hint,
  };
}

const list = (numbers: number[]) => numbers.join(', ');

/** An object typed as pairs with commas between them. The pattern's groups are a key and its value. */
function pairs(pattern: RegExp, joiner: string, value: (text: string) => unknown, hint: string): Codec {
  function read(text: string) {
    const found = text
      .split(',')
      .filter((part) => part.trim() !== '')
      .map((part) => pattern.exec(part.trim()));
    const entries = new Map(found.flatMap((pair) => (pair ? [[pair[1] ?? '', value(pair[2] ?? '')] as const] : [])));
    return entries.size === found.length ? Object.fromEntries(entries) : undefined;
  }
  return { read, write: list, joiner, hint };
}

export const codecs = {
  fractions: pairs(/^(.+?)[\s:=]+(\d*\.?\d+)$/, ' ', Number, 'Use names and fractions, such as train 0.9, val 0.1.'),
  renames: pairs(/^(.+?)\s*=\s*(.+)$/, ' = ', String, 'Use pairs of old and new names, such as cam = top.'),
  text: { read: (text) => text, write: list },
  number: {
    read: (text) => (Number.isFinite(Number(text)) ? Number(text) : undefined),
    write: list,
    hint: 'Use a number.',
  },
  offsets: { read: readOffsets, write: writeOffsets, hint: 'Use whole numbers and ranges, such as 0..15 or -1, 0.' },
  seconds: { read: (text) => readNumbers(text, /[\s,[\]]+/), write: list, hint: 'Use seconds, such as -0.1, 0.' },
  size: integers(2, ' × ', 'Use height and width, such as 224 x 224.'),
  box: integers(4, ', ', 'Use top, left, height and width, such as 0, 80, 480, 480.'),
} satisfies Record<string, Codec>;
