import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import type { Following, AsOf as Freshness, Paged } from "@/lib/books/types";
import { AsOf } from "../books/as-of";
import { Button } from "../ui/button";

type Props = {
  title: ReactNode;
  answer: Freshness;
  /** The page that has the same, kept current. */
  link?: { href: string; label: string };
  children: ReactNode;
};

export function ResultBox({ title, answer, link, children }: Props) {
  return (
    <div className="min-w-0 divide-y overflow-clip rounded-xl border bg-raised shadow-card">
      <p className="px-4 py-2.5 font-medium">{title}</p>
      {children}
      <div className="flex items-start justify-between gap-4 bg-subtle px-4 py-2">
        <AsOf answer={answer} />
        {link && (
          <Link
            href={link.href}
            className="inline-flex shrink-0 items-center gap-0.5 font-medium text-accent-ink text-xs hover:underline"
          >
            {link.label}
            <ArrowUpRight className="size-3.5" />
          </Link>
        )}
      </div>
    </div>
  );
}

const FIRST_ROWS = 8;

type RowsProps<Row> = {
  list: Paged & Partial<Following<Row>>;
  rows: Row[];
  children(rows: Row[]): ReactNode;
};

/** A few rows, so that the reply stays in view, and the rest on request. */
export function Rows<Row>({ list, rows, children }: RowsProps<Row>) {
  const [open, setOpen] = useState(false);
  const all = [...rows, ...(list.following ?? [])];
  const shown = open ? all : all.slice(0, FIRST_ROWS);
  if (all.length === 0) return <p className="px-4 py-5 text-center text-muted text-sm">Nothing matches.</p>;
  return (
    <>
      {children(shown)}
      {(list.count > shown.length || open) && (
        <div className="flex min-h-10 items-center justify-between gap-4 pr-2 pl-4 text-faint text-xs">
          Showing {shown.length} of {list.count.toLocaleString("en-US")}
          {all.length > FIRST_ROWS && (
            <Button size="sm" variant="ghost" aria-expanded={open} onClick={() => setOpen(!open)}>
              {open ? "Show fewer" : `Show ${all.length - FIRST_ROWS} more`}
            </Button>
          )}
        </div>
      )}
    </>
  );
}
