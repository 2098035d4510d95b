import { withStandIns } from "../engine/example";
import { type PlainSchema, parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import { parseArguments } from "../features/common/parse-arguments";
import type { ToolCall } from "../shared/action";
import { editDistance } from "../shared/edit-distance";
import { ProblemError } from "../shared/problem";
import { TOOLS } from "./registry";

type Args = Record<string, unknown>;

const only = <T>(found: T[]) => (found.length === 1 ? found[0] : undefined);

/**
 * For a model whose arguments were refused: its own call put right, where only names and spelling were
 * wrong, or else the example nearest to it. No value is dropped or made up, and nothing is run.
 */
export function correctionFor({ name, arguments: args, error }: ToolCall) {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool || error?.code !== "invalid_arguments") return undefined;
  const given = (args && typeof args === "object" && !Array.isArray(args) ? args : {}) as Args;
  const corrected = respelt(given, parametersOf(tool).properties ?? {});
  if (corrected && !takes(tool, given) && takes(tool, corrected))
    return { corrected_call: { name: tool.name, arguments: corrected } };
  const shared = ({ args }: { args: Args }) => {
    const names = Object.keys(args);
    return names.filter((name) => name in (corrected ?? given)).length - names.length / 10;
  };
  const [nearest = tool.examples[0]] = tool.examples.toSorted((a, b) => shared(b) - shared(a));
  const { say, args: shown } = withStandIns(nearest);
  return { example: { request: say, arguments: shown } };
}

function respelt(given: Args, properties: Record<string, PlainSchema>): Args | undefined {
  const corrected: Args = {};
  const free = Object.keys(properties).filter((name) => !(name in given));
  for (const [key, value] of Object.entries(given)) {
    const name = Object.hasOwn(properties, key) ? key : meant(key, free);
    if (!name || name in corrected) return undefined;
    const { enum: choices, type } = properties[name] ?? {};
    const isText = typeof value === "string";
    if (choices && isText) corrected[name] = meant(value, choices.map(String)) ?? value;
    else corrected[name] = type === "array" && isText && !value.startsWith("[") ? [value] : value;
  }
  return corrected;
}

/** The one choice that `written` misspells or spells out: "amout", "invoice_number", "Monthly". */
function meant(written: string, choices: string[]): string | undefined {
  const word = written
    .slice(0, 40)
    .replace(/(?<=[a-z])(?=[A-Z])|[ -]/g, "_")
    .toLowerCase();
  const parts = word.replace(/ly$/, "").split("_");
  return (
    choices.find((choice) => choice === word) ??
    only(choices.filter((choice) => choice.length > 4 && editDistance(choice, word) === 1)) ??
    only(
      choices.filter(
        (choice) => parts.includes(choice) && parts.every((part) => part === choice || FILLER.test(part)),
      ),
    )
  );
}

/** What may stand beside a name without changing its sense. "tax_amount" is no `amount`. */
const FILLER = /^(id|name|number|code|address|value|customer|refund|tracking)$/;

function takes(tool: Tool, args: Args): boolean {
  try {
    parseArguments(tool, args);
    return true;
  } catch (error) {
    if (error instanceof ProblemError) return false;
    throw error;
  }
}
