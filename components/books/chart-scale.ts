const STEPS = 4;
// Keeps an empty chart from marking fractions of a cent.
const SMALLEST_STEP = 100;

/** Round marks for an axis that reaches `above` over zero and `below` under it, and where a value lies from its top. */
export function chartScale(above: number, below: number) {
  const rough = Math.max((above + below) / STEPS, SMALLEST_STEP);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const top = Math.max(1, Math.ceil(above / step)) * step;
  const ticks: number[] = [];
  for (let tick = top; tick >= -below; tick -= step) ticks.push(tick);
  return { ticks, shareOf: (value: number) => (top - value) / (top + below) };
}
