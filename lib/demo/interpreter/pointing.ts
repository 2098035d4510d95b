import type { Memory } from "./memory";

const ORDINALS = ["first|1st|1", "second|2nd|2", "third|3rd|3", "fourth|4th|4", "fifth|5th|5"];

/** Which of a list "second" or "2" is, counting from 0, or -1. */
export function placeOf(word: string): number {
  return ORDINALS.findIndex((ordinal) => new RegExp(`^(?:${ordinal})$`, "i").test(word));
}

type Row = { id: string; number?: string };

type Listed = Partial<Record<"invoices" | "payments" | "disputes", Row[]> & { kind: string; count: number }>;

const POINTER = /^(\w+(?: to| about)? )(?:it|that|the (\w+) one)(?=$| (?:as|paid|for|saying)\b)/i;

/** After a list, "refund the first one" names that row. So does "release it", if the list had only one. */
export function withRowNamed(clause: string, memory: Memory): string {
  const { invoices, payments, disputes, kind, count } = (memory.last?.answer.result ?? {}) as Listed;
  return clause.replace(POINTER, (said, verb: string, ordinal?: string) => {
    const row = (invoices ?? payments ?? disputes)?.[ordinal ? placeOf(ordinal) : count === 1 ? 0 : -1];
    if (!row) return said;
    const noun = invoices ? "invoice" : disputes ? "dispute" : kind === "received" ? "payment" : kind;
    return `${verb}${noun} ${row.number ?? row.id}`;
  });
}
