import { type Given, rowsGiven } from "../engine/outside-text";
import { TOOLS } from "./registry";

type Answer = {
  result?: unknown;
  action?: { counterparty: string };
  error?: { code: string; message: string };
};

/** What a model was given in answer to one call. Any card, and any list of namesakes, shows names too. */
export function givenIn(tool: string, { result, action, error }: Answer): Given[] {
  const declared = TOOLS.find(({ name }) => name === tool)?.outsideText ?? {};
  // Only the names: the rest is the model's own words, and addresses from the records.
  const namesakes =
    error?.code === "ambiguous" ? /\d customers: (.*)\. Which/s.exec(error.message)?.[1] : undefined;
  const names = [action?.counterparty, ...(namesakes?.split(/ \([^()]*\)(?:; |$)/) ?? [])];
  return [
    ...rowsGiven(result, declared),
    ...rowsGiven(
      names.map((name) => ({ name })),
      { by: ["name"] },
    ),
  ];
}
