import type { Named } from "@/lib/books/postings/posting";
import { fitsName, foldName } from "@/lib/shared/names";

/** `passedOver` would fit too, had one not been named exactly. */
export type Match = { typed: string; found: Named[]; passedOver: Named[] };

/** The one of exactly this name or address, or else all that have its words: "mugs" fits "Stoneware mug". */
export function matching(all: Named[], typed: string): Match {
  const [folded, singular] = [foldName(typed) || typed, stems(typed)];
  const isExact = ({ name, email }: Named) =>
    (foldName(name) || name) === folded || email === typed.toLowerCase();
  const fitting = all.filter((each) => isExact(each) || fitsName(singular, stems(each.name)));
  const exact = fitting.filter(isExact);
  const found = exact.length > 0 ? exact : fitting;
  return {
    typed,
    found,
    passedOver: exact.length > 0 ? fitting.filter((each) => !exact.includes(each)) : [],
  };
}

/** Each word in a form that its English plural shares: "box" and "boxes", "caddy" and "caddies". */
function stems(name: string): string {
  return foldName(name).replace(/(?<=[a-z]{2})(?:ies|ie|y|es|e|(?<!s)s)\b/g, (ending) =>
    /^[iy]/.test(ending) ? "y" : "",
  );
}
