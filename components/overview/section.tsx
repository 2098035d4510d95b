import type { ReactNode } from "react";
import type { AsOf, Overview, Section } from "@/lib/books/types";
import { Notice } from "../ui/notice";

/** A part of the overview, or undefined if it failed. */
export function known<Data>(section: Section<Data>): (Data & AsOf) | undefined {
  return section.error ? undefined : section;
}

type Props<Data> = { of: Section<Data>; children(data: Data & AsOf): ReactNode };

/** A part that failed never passes for zero. `Failures` says why. */
export function Part<Data>({ of, children }: Props<Data>) {
  if (of.error) return <p className="py-6 text-center text-faint">Not available</p>;
  return children(of);
}

/** Each reason for which parts are missing, once, with the parts that it took. */
export function Failures({ overview: { balance, takings, receivables } }: { overview: Overview }) {
  const parts = { balance, sales: takings, invoices: receivables };
  const missing = new Map<string, string[]>();
  for (const [name, { error }] of Object.entries(parts))
    if (error) missing.set(error.message, [...(missing.get(error.message) ?? []), name]);
  return [...missing].map(([reason, names]) => (
    <Notice
      key={reason}
      tone="warn"
      title={`Your ${new Intl.ListFormat("en").format(names)} could not be read`}
    >
      {reason}
    </Notice>
  ));
}
