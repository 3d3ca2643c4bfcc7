/** Describes a group's order values. They start at `first` and rise by 1, except for a jump at each gap. */
export interface Ordered {
  first: number;
  gaps: { position: number; order: number }[];
}

export function orderAt({ first, gaps }: Ordered, position: number) {
  const start = gaps.findLast((gap) => gap.position <= position) ?? { position: 0, order: first };
  return start.order + position - start.position;
}

/** The order values of evenly spaced rows, in one pass over the gaps. */
export function ordersEvery({ first, gaps }: Ordered, step: number, count: number) {
  let passed = 0;
  return Array.from({ length: count }, (_, point) => {
    while ((gaps[passed]?.position ?? Infinity) <= point * step) {
      passed++;
    }
    const start = gaps[passed - 1] ?? { position: 0, order: first };
    return start.order + point * step - start.position;
  });
}

/** The position of the row with this order value. For a value in a gap, it is the next row's position. */
export function positionFrom({ first, gaps }: Ordered, order: number) {
  const passed = gaps.findLastIndex((gap) => gap.order <= order);
  const start = gaps[passed] ?? { position: 0, order: first };
  return Math.min(start.position + order - start.order, gaps[passed + 1]?.position ?? Infinity);
}

/** Like `positionFrom`, but for a value in a gap it returns the previous row's position. */
export function positionUpTo(group: Ordered, order: number) {
  return positionFrom(group, order + 1) - 1;
}
