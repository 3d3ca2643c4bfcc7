/** Legible on light and dark. A dimension has the same colour in every chart. */
const PALETTE = [
  '#4c6ef5',
  '#e8590c',
  '#0ca678',
  '#d6336c',
  '#1098ad',
  '#ae3ec9',
  '#74b816',
  '#b08968',
  '#868e96',
  '#d4a106',
];

export function dimensionColor(dimension: number) {
  return PALETTE[dimension % PALETTE.length] ?? '';
}
