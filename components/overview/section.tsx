import type { ReactNode } from "react";
import type { AsOf, Section } from "@/lib/books/types";
import { Notice } from "../ui/notice";

type Props<Data> = { of: Section<Data>; children(data: Data & AsOf): ReactNode };

/** A part that failed says why, and never passes for zero. */
export function Part<Data>({ of, children }: Props<Data>) {
  if (of.error) return <Notice tone="warn">{of.error.message}</Notice>;
  return children(of);
}
