/** What a part of the benchmark gives: Markdown, and the targets that it held the figures to. */
export type Report = { markdown: string[]; targets: Target[] };

export type Target = { name: string; measured: string; met: boolean };

export const atMost = (name: string, figure: number, limit: number): Target => ({
  name: `${name}: at most ${shown(limit)}`,
  measured: shown(figure),
  met: figure <= limit,
});

export const atLeast = (name: string, figure: number, limit: number): Target => ({
  name: `${name}: at least ${shown(limit)}`,
  measured: shown(figure),
  met: figure >= limit,
});

export function quantile(figures: number[], share: number): number {
  return figures.toSorted((a, b) => a - b)[Math.floor(share * (figures.length - 1) + 0.5)] ?? Number.NaN;
}

export const median = (figures: number[]) => quantile(figures, 0.5);

export async function timed<Result>(work: () => Promise<Result>): Promise<{ ms: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/** Whole from 100 up, and two or three digits below. */
export function shown(figure: number): string {
  return figure.toLocaleString("en-US", { maximumFractionDigits: figure >= 100 ? 0 : figure >= 2 ? 1 : 2 });
}

export const duration = (ms: number) => (ms < 1000 ? `${shown(ms)} ms` : `${shown(ms / 1000)} s`);

export function table(header: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell) => (typeof cell === "number" ? shown(cell) : cell)).join(" | ")} |`;
  const rule = header.map((_, column) => (/^\d/.test(String(rows[0]?.[column])) ? "--:" : "---"));
  return [header, rule, ...rows].map(line).join("\n");
}

export function progress(step: string): void {
  console.error(`[${Math.round(process.uptime())} s] ${step}`);
}
