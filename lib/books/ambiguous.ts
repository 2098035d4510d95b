import { fail } from "../shared/problem";

const MOST_LISTED = 10;
const MAX_CHOICE_LENGTH = 160;

/** The one thing that was found, if any. Among several nothing is guessed: the error lists them. */
export function onlyOne<T>(
  found: T[],
  typed: string,
  plural: string,
  describe: (each: T) => string,
): T | undefined {
  if (found.length <= 1) return found[0];
  const choices = found.slice(0, MOST_LISTED).map((each) => describe(each).slice(0, MAX_CHOICE_LENGTH));
  const more = found.length > MOST_LISTED ? `, and ${found.length - MOST_LISTED} more` : "";
  fail(
    "ambiguous",
    `"${typed}" fits ${found.length} ${plural}: ${choices.join("; ")}${more}. Which one is meant?`,
    { choices },
  );
}
