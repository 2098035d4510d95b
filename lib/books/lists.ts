import { isDeepStrictEqual } from "node:util";

// Small statements are cheap to keep prepared, and far below either database's limit on parameters.
const ROWS_A_STATEMENT = 50;

export function batches<T>(items: T[], size = ROWS_A_STATEMENT): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) =>
    items.slice(n * size, (n + 1) * size),
  );
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** Each value once, without the absent ones. */
export function distinct<T>(values: (T | null | undefined)[]): T[] {
  return [...new Set(values)].filter((value) => value !== null && value !== undefined);
}

/** Whether two values would be stored alike. */
export function sameStored(a: object, b: object): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
}

export function sumOf<T>(items: T[], figure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + figure(item), 0);
}
