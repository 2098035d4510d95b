import { orLastCopy } from "../books/last-copy";
import type { Shop } from "../shop";

/** A page is given the last copy where PayPal is slow or down. A program waits, or gets the error. */
export function forPages<Query>(answer: (shop: Shop, query: Query) => Promise<object>) {
  return ({ shop, query, channel }: { shop: Shop; query: Query; channel: string }) =>
    channel === "page" ? orLastCopy(shop, (patient) => answer(patient, query)) : answer(shop, query);
}
