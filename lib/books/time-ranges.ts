import type { TimeRange } from "../shared/stored-books";

export const ALL_TIME: TimeRange = { from: 0, to: Number.MAX_SAFE_INTEGER };

/** `spans` with one more, in order, and with none touching another. */
export function withSpan(spans: TimeRange[], added: TimeRange): TimeRange[] {
  if (added.from >= added.to) return spans;
  const apart = (span: TimeRange) => span.to < added.from || span.from > added.to;
  const joined = [added, ...spans.filter((span) => !apart(span))];
  const whole = {
    from: Math.min(...joined.map(({ from }) => from)),
    to: Math.max(...joined.map(({ to }) => to)),
  };
  return [...spans.filter(apart), whole].sort((a, b) => a.from - b.from);
}

/** The parts of `wanted` that no span covers, in order. */
export function gapsIn(spans: TimeRange[], wanted: TimeRange): TimeRange[] {
  const gaps: TimeRange[] = [];
  let from = wanted.from;
  for (const span of [...spans, { from: wanted.to, to: wanted.to }]) {
    const to = Math.min(span.from, wanted.to);
    if (from < to) gaps.push({ from, to });
    from = Math.max(from, span.to);
  }
  return gaps;
}

export function overlap(a: TimeRange, b: TimeRange): TimeRange {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}
