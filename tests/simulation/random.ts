import crypto, { createHash } from "node:crypto";
import { syncBuiltinESMExports } from "node:module";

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

/** Runs `work` with the product's ids drawn from `seed` too, since rows that tie are taken in their order. */
export async function withSeededIds(seed, work) {
  const { randomBytes } = crypto;
  let draws = 0;
  crypto.randomBytes = (outputLength) =>
    createHash("shake256", { outputLength }).update(`id ${seed} ${draws++}`).digest();
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    crypto.randomBytes = randomBytes;
    syncBuiltinESMExports();
  }
}
