import { asObject, isObject, type JsonObject } from '@/lib/json';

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
  /** Formats a value that is not a number, a text or a list of numbers. Returns `undefined` if it cannot. */
  spell?: (value: unknown) => string | undefined;
}

export function parse(codec: Codec, text: string): unknown {
  return text.trim() === '' ? undefined : (codec.read(text) ?? text);
}

export function format(codec: Codec, value: unknown): string {
  if (value === undefined || value === null) {
    return '';
  }
  const spelt = codec.spell?.(value);
  if (spelt !== undefined) {
    return spelt;
  }
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) {
    return codec.write(value);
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
function pairs(
  pattern: RegExp,
  joiner: string,
  value: (text: string) => unknown,
  hint: string,
  show: (value: unknown) => string = String,
): Codec {
  function read(text: string) {
    const found = text
      .split(',')
      .filter((part) => part.trim() !== '')
      .map((part) => pattern.exec(part.trim()));
    const entries = new Map(found.flatMap((pair) => (pair ? [[pair[1] ?? '', value(pair[2] ?? '')] as const] : [])));
    return entries.size === found.length ? Object.fromEntries(entries) : undefined;
  }
  const spell = (object: unknown) =>
    isObject(object)
      ? Object.entries(object)
          .map(([key, item]) => key + joiner + show(item))
          .join(', ')
      : undefined;
  return { read, write: list, spell, hint };
}

function readRange(text: string) {
  const [from, until] = text
    .split('..')
    .map((bound) => bound.trim())
    .map((bound) => (/^-?\d+$/.test(bound) ? Number(bound) : bound));
  return { ...(from !== '' && { from }), ...(until !== '' && { until }) };
}

function showRange(range: unknown) {
  const { from, until } = asObject(range);
  return [from, until].join('..');
}

/** Parses the parts of a `concat`: column names, and constants as JSON lists. An ambiguous name is in double quotes. */
function readParts(text: string) {
  const parts: unknown[] = [];
  let pending = '';
  for (const piece of text.split(',')) {
    pending += piece;
    if (/^\s*["[]/.test(pending)) {
      try {
        const value: unknown = JSON.parse(pending);
        parts.push(Array.isArray(value) ? { value } : { column: value });
      } catch {
        pending += ',';
        continue;
      }
    } else if (pending.trim() !== '') {
      parts.push({ column: pending.trim() });
    }
    pending = '';
  }
  return pending === '' ? parts : undefined;
}

function spellParts(parts: unknown) {
  const spell = ({ column, value }: JsonObject) =>
    typeof column === 'string' && /^[^\s"[,]([^,]*[^\s,])?$/.test(column) ? column : JSON.stringify(column ?? value);
  return Array.isArray(parts) ? parts.map(asObject).map(spell).join(', ') : undefined;
}

/** Positions, ranges of them and names, with commas between. */
function readDimensions(text: string) {
  return text.split(',').flatMap<number | string>((part) => readOffsets(part) ?? part.trim());
}

export const codecs = {
  dimensions: {
    read: readDimensions,
    write: writeOffsets,
    spell: (dims) => (Array.isArray(dims) && dims.some((dim) => typeof dim === 'string') ? dims.join(', ') : undefined),
  },
  fractions: pairs(/^(.+?)[\s:=]+(\d*\.?\d+)$/, ' ', Number, 'Use names and fractions, such as train 0.9, val 0.1.'),
  renames: pairs(/^(.+?)\s*=\s*(.+)$/, ' = ', String, 'Use pairs of old and new names, such as cam = top.'),
  ranges: pairs(
    /^([^\s:=]+)[\s:=]+([^.]*\.\.[^.]*)$/,
    ' ',
    readRange,
    'Use names and ranges, such as train ..2016-06-01, val 2016-06-01..',
    showRange,
  ),
  parts: {
    read: readParts,
    write: list,
    spell: spellParts,
    hint: 'Use columns and constant lists, such as question, [10], answer.',
  },
  window: {
    read: (text) => {
      const ends = text.split(',').map((end) => end.trim() || null);
      return ends.length === 2 ? ends : undefined;
    },
    write: list,
    spell: (ends) => (Array.isArray(ends) ? ends.join(', ') : undefined),
    hint: 'Use a start and an end, such as -P30D, P0D.',
  },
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
