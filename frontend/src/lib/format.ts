const integers = new Intl.NumberFormat('en');
const times = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatInteger(value: number | string) {
  return integers.format(BigInt(value));
}

export function formatCount(value: number, noun: string) {
  return `${formatInteger(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function formatTime(instant: string) {
  return times.format(new Date(instant));
}

export function formatBytes(bytes: number) {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power] ?? ''}`;
}

export function formatDuration(milliseconds: number) {
  if (milliseconds < 59_950) {
    return `${(milliseconds / 1000).toFixed(1)} s`;
  }
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A value beside a chart, with fractions cut to five significant digits. */
export function formatValue(value: unknown): string {
  if (typeof value === 'number') {
    return String(
      Number.isInteger(value) ? value : Math.abs(value) >= 1000 ? +value.toFixed(2) : +value.toPrecision(5),
    );
  }
  return Array.isArray(value) ? `[${value.map(formatValue).join(', ')}]` : formatExact(value);
}

/** A value as it is stored, with no digit dropped. */
export function formatExact(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(formatExact).join(', ')}]`;
  }
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

export function formatOffset(offset: number) {
  return offset > 0 ? `+${offset}` : String(offset);
}

/** A stored time, without the zeros that say nothing: 2024-05-01T00:00:00Z is shown as 2024-05-01. */
export function formatInstant(value: unknown) {
  return formatExact(value).replace(/^(\d{4}-\d\d-\d\d)T00:00(:00(\.0+)?)?Z?$/, '$1');
}

/** A column's name without the prefix that LeRobot gives most of them, for places with little room. */
export function shortColumnName(name: string) {
  return name.replace(/^observation\.(images?\.)?/, '');
}

export function formatRate(hertz: number | null | undefined) {
  return hertz == null ? '' : `${+hertz.toPrecision(3)} Hz`;
}

/** A short time, in milliseconds if it is less than a second. */
export function formatSeconds(seconds: number) {
  return Math.abs(seconds) < 1 ? `${+(1000 * seconds).toFixed(1)} ms` : `${+seconds.toFixed(2)} s`;
}
