import type { Shop } from "./index";

/** The shop as the rows of one list see it while their card is drawn. */
export function forList(shop: Shop): Shop {
  return { ...shop, sharedReads: new Map() };
}

/** Reads afresh for a single call. The rows of a list share the first answer. */
export function readOnce<T>({ sharedReads }: Shop, name: string, read: () => Promise<T>): Promise<T> {
  const started = sharedReads?.get(name) ?? read();
  sharedReads?.set(name, started);
  return started as Promise<T>;
}
