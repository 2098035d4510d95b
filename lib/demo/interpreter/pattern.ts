import type { Day } from "../../shared/time";
import { SLOTS } from "./slots";
import type { Args } from "./transcript";

/** The arguments that a pattern reads from `words`, or undefined unless it takes every one of them. */
export type Pattern = (words: string[], today: Day) => Args | undefined;

type Place = { words: string[]; today: Day; at: number; args: Args };
type Step = (place: Place, next: (place: Place) => Args | undefined) => Args | undefined;

const MAX_SLOT_WORDS = 30;

/**
 * Compiles the notation of the wordings: plain words, `(this|that)`, `[optional]`, `{argument:slot}` for a
 * value that is typed, and `{argument=value}` for one that the words beside it imply.
 */
export function pattern(source: string): Pattern {
  const tokens = source.match(/\{[^}]+\}|[()[\]|]|[^\s()[\]|{]+/g) ?? [];

  function choice(): Step {
    const options: Step[] = [];
    let steps: Step[] = [];
    for (let token = tokens.shift(); token && !")]".includes(token); token = tokens.shift()) {
      if (token === "|") {
        options.push(inTurn(steps));
        steps = [];
      } else if (token === "(") steps.push(choice());
      else if (token === "[") steps.push(anyOf([choice(), inTurn([])]));
      else steps.push(token.startsWith("{") ? argument(token.slice(1, -1)) : word(token));
    }
    return anyOf([...options, inTurn(steps)]);
  }

  const whole = choice();
  return (words, today) =>
    whole({ words, today, at: 0, args: {} }, ({ at, args }) => (at === words.length ? args : undefined));
}

export function firstOf<Item, Found>(items: Item[], find: (item: Item) => Found | undefined) {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function anyOf(options: Step[]): Step {
  return (place, next) => firstOf(options, (option) => option(place, next));
}

function inTurn([first, ...others]: Step[]): Step {
  if (!first) return (place, next) => next(place);
  const rest = inTurn(others);
  return (place, next) => first(place, (after) => rest(after, next));
}

const pastComma = ({ words, at }: Place) => (words[at] === "," ? at + 1 : at);

function word(expected: string): Step {
  return (place, next) => {
    const at = pastComma(place);
    return place.words[at]?.toLowerCase() === expected ? next({ ...place, at: at + 1 }) : undefined;
  };
}

/** An argument is given once, so that neither of two amounts or two dates is passed over. */
function argument(source: string): Step {
  const [name = "", kind = ""] = source.split(/[:=]/);
  if (source.includes("=")) {
    const value = kind === "true" || kind;
    return (place, next) =>
      name in place.args ? undefined : next({ ...place, args: { ...place.args, [name]: value } });
  }
  const read = SLOTS[kind];
  if (!read) throw new Error(`There is no slot called "${kind}".`);
  return (place, next) => {
    if (name in place.args) return undefined;
    const from = pastComma(place);
    for (let at = from + 1; at <= Math.min(place.words.length, from + MAX_SLOT_WORDS); at++) {
      const value = read(textOf(place.words.slice(from, at)), place.today);
      const found = value !== undefined && next({ ...place, at, args: { ...place.args, [name]: value } });
      if (found) return found;
    }
    return undefined;
  };
}

/** What is in double quotes is one word. So are a comma, a possessive's ending, and the ";" that ends a sentence. */
export function wordsOf(text: string): string[] {
  return (text.match(/"[^"]*"|[^"]+|"/g) ?? []).flatMap((part) =>
    part.startsWith('"')
      ? part
      : part
          .replace(/\b(what|who|how|that|it(?='))'?s\b/gi, "$1 is")
          .replace(/\b(inc|co|corp|ltd|mrs?|ms|dr)\.(?= )/gi, "$1")
          .replace(/'s\b|(?<=s)'(?= )/gi, " 's")
          .replace(/[(<](\S+@[^\s)>]+)[)>]/g, " $1")
          .replace(/[,:](?= |$)/g, " , ")
          .replace(/[.;!](?= |$)/g, " ; ")
          .split(" ")
          .filter(Boolean),
  );
}

export const textOf = (words: string[]) => words.join(" ").replace(/ (?='s\b|[,;])/g, "");
