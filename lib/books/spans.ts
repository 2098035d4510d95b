import type { Span } from "./stored";

export const ALL_TIME: Span = { from: 0, to: Number.MAX_SAFE_INTEGER };

/** `spans` with one more, in order, and with none touching another. */
export function withSpan(spans: Span[], added: Span): Span[] {
  if (added.from >= added.to) return spans;
  const apart = (span: Span) => span.to < added.from || span.from > added.to;
  const joined = [added, ...spans.filter((span) => !apart(span))];
  const whole = {
    from: Math.min(...joined.map(({ from }) => from)),
    to: Math.max(...joined.map(({ to }) => to)),
  };
  return [...spans.filter(apart), whole].sort((a, b) => a.from - b.from);
}

/** The parts of `wanted` that no span covers, in order. */
export function gapsIn(spans: Span[], wanted: Span): Span[] {
  const gaps: Span[] = [];
  let from = wanted.from;
  for (const span of [...spans, { from: wanted.to, to: wanted.to }]) {
    const to = Math.min(span.from, wanted.to);
    if (from < to) gaps.push({ from, to });
    from = Math.max(from, span.to);
  }
  return gaps;
}

export function overlap(a: Span, b: Span): Span {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}
