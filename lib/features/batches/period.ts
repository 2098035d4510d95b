import { fail } from "@/lib/shared/problem";

const PERIOD = /^(\d{4})(?:[-/. ]?([QWH])(\d{1,2})|[-/.](\d{1,2})(?:[-/.](\d{1,2}))?)?$/i;

/**
 * Rows of two periods are never equal, so "December" and "2026-12" would pay a list twice. A period
 * therefore has one way of being written.
 */
export function readPeriod(typed: string): string {
  const [, year, unit, count = "", month, day] = PERIOD.exec(typed) ?? [];
  if (!year || Number(month ?? 1) > 12 || Number(day ?? 1) > 31)
    fail(
      "invalid_arguments",
      `"${typed}" is not a period. Write it like 2026-12, 2026-12-18, 2026-W51 or 2026-Q4.`,
    );
  if (unit)
    return `${year}-${unit.toUpperCase()}${String(Number(count)).padStart(/w/i.test(unit) ? 2 : 1, "0")}`;
  return [year, month?.padStart(2, "0"), day?.padStart(2, "0")].filter(Boolean).join("-");
}
