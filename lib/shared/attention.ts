import type { Amount } from "./money";
import type { Problem } from "./problem";

/** Each kind of thing that needs a person, the most pressing first, and what several of it are called. */
export const ATTENTION_KINDS = {
  restore: { one: "restore to review", many: "restores to review" },
  unknown: { one: "unknown outcome", many: "unknown outcomes" },
  approval: { one: "approval waiting", many: "approvals waiting" },
  failed: { one: "failure", many: "failures" },
  missed: { one: "schedule to look at", many: "schedules to look at" },
  dispute: { one: "open dispute", many: "open disputes" },
  overdue: { one: "overdue invoice", many: "overdue invoices" },
  hold: { one: "open hold", many: "open holds" },
} as const;

export type AttentionKind = keyof typeof ATTENTION_KINDS;

export type AttentionItem = {
  kind: AttentionKind;
  /** Of the action, dispute, invoice, hold or occurrence. */
  id: string;
  /** All of it in one sentence. */
  summary: string;
  /** Where it is dealt with. */
  url: string;
  title: string;
  /** Whom it is about, if anyone. */
  counterparty?: string;
  note: string;
  amount?: Amount;
  since?: string;
  /** When it is too late. */
  deadline?: string;
};

/** `count` and `totals` are of all of a kind, also those that `items` has no room for. */
export type AttentionGroup = { kind: AttentionKind; count: number; totals: Amount[]; url: string };

export type AttentionList = {
  count: number;
  items: AttentionItem[];
  groups: AttentionGroup[];
  /** Kinds that could not be read, and so are not counted. */
  unavailable: { kind: AttentionKind; error: Problem }[];
  as_of: string;
};

/** "4 overdue invoices" */
export function countedKind({ kind, count }: Pick<AttentionGroup, "kind" | "count">): string {
  return `${count.toLocaleString("en-US")} ${ATTENTION_KINDS[kind][count === 1 ? "one" : "many"]}`;
}
