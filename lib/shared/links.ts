import type { Amount } from "./money";

export type LinkRow = { id: string; item?: string; price?: Amount; url?: string; created_at?: string };

/** The reusable links that are open. */
export type LinkList = {
  kind: "link";
  count: number;
  totals: Amount[];
  page: number;
  pages: number;
  links: LinkRow[];
  as_of: string;
};
