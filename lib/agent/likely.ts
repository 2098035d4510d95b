import { type Example, withStandIns } from "../engine/example";
import type { Tool } from "../engine/tool";
import { CUES } from "./cues";

export type Described = Pick<Tool, "name" | "title"> & { examples: Example[]; effect?: Tool["effect"] };

const CUE_WEIGHT = 3;
/** What one cue scores that a few tools share. Less is chance. */
const LEAST_SCORE = 4;
/** A runner-up is likely too while it scores this share of the best. */
const NEAR = 0.55;
const MOST_CLAUSES = 12;

const FILLERS = new Set(
  "a an and at by for from her him his i in is it me my of on our s so that the their them they to up us was we with".split(
    " ",
  ),
);

/** "Don't take the money yet" names the very tool that is not meant. */
const NOT_WANTED = /(?<=^|[.,;!] |\b(?:but|and) )(?:don['’]?t|do not) [^.,;?!\n]*/gi;

const PLURAL = "+";

/** Six letters at most, without an English ending. A plural stays apart: "refunds" asks, and "refund" orders. */
function stem(word: string): string {
  const singular = word.replace(/(?<=\p{L}{2}[^su])s$/u, "");
  const root = singular.replace(/(?<=\p{L}{3})(ing|ed|e)$/u, "").replace(/(?<=^\p{L}{6}).+/u, "");
  return singular === word ? root : root + PLURAL;
}

/** A text's words, with each amount, address and long id as its kind. */
function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFD")
    .replace(/\p{M}|\{[a-z]+\}/gu, "")
    .toLowerCase()
    .replace(/\S{1,64}@\S+/g, " <email> ")
    .replace(/\b(?=[a-z]{0,16}\d)[a-z\d]{17}\b/g, " <id> ")
    .replace(/\p{Sc} ?\d[\d.,]*|\d[\d.,]{0,15} ?\p{Sc}/gu, " <amount> ");
  return (plain.match(/<[a-z]+>|\p{L}+/gu) ?? []).map(stem);
}

/** Each word that means something alone, and each pair of neighbours once the names between them are gone. */
function termsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => !FILLERS.has(word));
  const unnamed = wordsOf(text.replace(/(?<=\p{Ll})( \p{Lu}\p{Ll}+)+/gu, ""));
  const pairs = unnamed.slice(1).map((word, at) => [unnamed[at] ?? "", word]);
  return new Set([
    ...words,
    ...words.map((word) => word.replace(PLURAL, "")),
    ...pairs.filter((pair) => !pair.every((word) => FILLERS.has(word))).map((pair) => pair.join(" ")),
  ]);
}

function weightsOf({ name, title, examples }: Described): Map<string, number> {
  const said = [title, ...examples.map(({ say }) => say)].flatMap((text) => [...termsOf(text)]);
  const cues = (CUES[name]?.split(", ") ?? []).map((cue) => wordsOf(cue).slice(-2).join(" "));
  return new Map([
    ...said.map((term) => [term, 1] as const),
    ...cues.map((cue) => [cue, CUE_WEIGHT] as const),
  ]);
}

/** Ranks tools and their examples by the words that they share with a message, a rare word counting most. */
export function rankerOf(tools: Described[]) {
  const weighed = tools.map((tool) => ({ tool, weights: weightsOf(tool) }));
  const spread = new Map<string, number>();
  for (const { weights } of weighed)
    for (const [term, weight] of weights) spread.set(term, (spread.get(term) ?? 0) + weight / CUE_WEIGHT);
  const rarity = (term: string) => Math.log(tools.length / Math.max(1, spread.get(term) ?? tools.length));
  const scoreOf = (terms: Set<string>, weight: (term: string) => number) =>
    [...terms].reduce((sum, term) => sum + weight(term) * rarity(term), 0);

  function ranked(text: string, among: (tool: Described) => unknown = ({ effect }) => effect) {
    const terms = termsOf(text);
    const asks = /[?？]\s*$/.test(text);
    return weighed
      .filter(({ tool }) => among(tool))
      .map(({ tool, weights }) => ({
        name: tool.name,
        // A small model takes any tool that it sees, so one that writes needs more than an example's chance words.
        fits: tool.effect === "reads" || [...terms].some((term) => weights.get(term) === CUE_WEIGHT),
        score: scoreOf(terms, (term) => weights.get(term) ?? 0) * (asks && tool.effect === "reads" ? 1.5 : 1),
      }))
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((a, b) => b.score - a.score);
  }

  return {
    /** The likeliest first: the best for the whole message, the best for each clause, then the runners-up. */
    tools(message: string): string[] {
      const wanted = message.replace(NOT_WANTED, "");
      const ofWanted = ranked(wanted);
      const all = ofWanted.length > 0 ? ofWanted : ranked(message);
      const near = all.filter(
        ({ score, fits }, at) => at === 0 || (fits && score >= NEAR * (all[0]?.score ?? 0)),
      );
      const clauses = wanted.split(/(?<=[.,;?!])\s|\n|\band\b/, MOST_CLAUSES);
      const ofClauses = clauses
        .flatMap((clause) => ranked(clause).slice(0, 1))
        .filter(({ fits }) => fits)
        .sort((a, b) => b.score - a.score);
      return [...new Set([...near.slice(0, 2), ...ofClauses, ...near].map(({ name }) => name))];
    },

    /** Those that steer the turn, which are no rivals of the rest. */
    steering: (message: string) => ranked(message, ({ effect }) => !effect).map(({ name }) => name),

    /** A tool's examples, the one most like `message` first. */
    examples(name: string, message: string): Example[] {
      const terms = termsOf(message);
      const likeness = ({ say }: Example) => {
        const own = termsOf(say);
        return scoreOf(own, (term) => Number(terms.has(term))) / Math.sqrt(own.size);
      };
      const examples = tools.find((tool) => tool.name === name)?.examples ?? [];
      return examples.toSorted((a, b) => likeness(b) - likeness(a)).map(withStandIns);
    },
  };
}
