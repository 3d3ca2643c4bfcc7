export function clamp(value: number, lowest: number, highest: number) {
  return Math.max(lowest, Math.min(highest, value));
}

export function percent(part: number, whole: number) {
  return `${(100 * part) / whole}%`;
}

/** How far across an element the pointer is, from 0 to 1. */
export function shareAcross(element: Element, clientX: number) {
  const { left, width } = element.getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}
