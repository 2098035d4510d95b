import { type Day, formatDay } from "@/lib/shared/time";

/** "1 invoice", "1,250 invoices" */
export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A code as words: "bank_transfer" is "Bank transfer". */
export function inWords(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ").toLowerCase();
}

export function formatRange(from: Day, to: Day): string {
  if (from === to) return formatDay(from);
  const sameYear = from.slice(0, 4) === to.slice(0, 4);
  return `${sameYear ? shortDay(from) : formatDay(from)} – ${formatDay(to)}`;
}

/** "Jan 24" */
export function shortDay(day: Day): string {
  return new Date(day).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
}

/** "January 2027", or "Jan 2027" */
export function formatMonth(day: Day, month: "long" | "short" = "long"): string {
  return new Date(day).toLocaleDateString("en-US", { month, year: "numeric", timeZone: "UTC" });
}
