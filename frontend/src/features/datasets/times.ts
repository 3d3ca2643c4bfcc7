export const FINER_UNITS = {
  ms: 'Milliseconds',
  us: 'Microseconds',
  ns: 'Nanoseconds',
};

/** Whether a column holds integers. That includes DECIMAL(20, 0), which is how imports store a uint64. */
export function isInteger(type: string | undefined) {
  return /^((TINY|SMALL|BIG)?INT|DECIMAL\(20, 0\))$/.test(type ?? '');
}
