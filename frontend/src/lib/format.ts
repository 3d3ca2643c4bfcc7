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

/** A value of a table or a sample on one line, with fractions cut to five significant digits. */
export function formatValue(value: unknown): string {
  if (typeof value === 'number') {
    return String(
      Number.isInteger(value) ? value : Math.abs(value) >= 1000 ? +value.toFixed(2) : +value.toPrecision(5),
    );
  }
  if (Array.isArray(value)) {
    return `[${value.map(formatValue).join(', ')}]`;
  }
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

export function formatOffset(offset: number) {
  return offset > 0 ? `+${offset}` : String(offset);
}
