import { createHash } from "node:crypto";

/** Choices that follow from `seed` alone, so that a failure can be run again. */
export function seededRandom(seed) {
  let draws = 0;
  const below = (limit) => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() % limit;
  const pick = (choices) => choices[below(choices.length)];
  return {
    below,
    pick,
    oneIn: (odds) => below(odds) === 0,
    /** One of the keys of `{choice: weight}`. */
    weighted: (weights) =>
      pick(Object.entries(weights).flatMap(([choice, weight]) => Array(weight).fill(choice))),
  };
}
