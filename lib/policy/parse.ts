import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { fail } from "../shared/problem";
import { askWhichWay, readsTwoWays } from "../shared/typed-money";
import { decodeText, lineAt } from "../system/decode-text";
import { plainIssue } from "../system/plain-issue";
import { type Policy, policySchema } from "./document";

export type PolicyMistake = { field: string; message: string };

// A comment or a comma left after an edit can mean only one thing, and should not stop every payment.
const LENIENT = { allowTrailingComma: true };

/** Checks a policy, and names every field at fault. */
export function checkPolicy(document: unknown): Policy {
  const parsed = policySchema.safeParse(document, {
    error: (issue) => (issue.input === null ? "is missing" : plainIssue(issue)),
  });
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.flatMap((issue): PolicyMistake[] =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({
          field: [...issue.path, key].join("."),
          message: "is not a field of the policy",
        }))
      : [{ field: issue.path.join("."), message: issue.message }],
  );
  refuse(mistakes);
}

/** The same for a policy that is being given. One that is stored was accepted, and must go on opening. */
export function checkNewPolicy(document: unknown): Policy {
  const policy = checkPolicy(document);
  const mistakes = twoWayFigures(policy, []);
  return mistakes.length > 0 ? refuse(mistakes) : policy;
}

function twoWayFigures(value: unknown, path: string[]): PolicyMistake[] {
  if (typeof value === "string" && path.at(-1) !== "name" && readsTwoWays(value))
    return [{ field: path.join("."), message: `"${value}" ${askWhichWay(value)}` }];
  if (!value || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) => twoWayFigures(inner, [...path, key]));
}

function refuse(mistakes: PolicyMistake[]): never {
  const listed = mistakes.map(({ field, message }) => `${field || "the policy"}: ${message}`).join("; ");
  fail("invalid_policy", `${listed}.`, { mistakes });
}

export function parsePolicyFile(bytes: Uint8Array): Policy {
  const { text, fault } = decodeText(bytes);
  if (fault) fail("invalid_policy", fault);
  const lineOf = (offset: number) => lineAt(text, offset);
  // JSON.parse neither says on which line it stopped nor notices a key that is given twice.
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, LENIENT);
  const [error] = errors;
  if (error) {
    const what = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    fail("invalid_policy", `line ${lineOf(error.offset)}: this is not valid JSON (${what}).`);
  }
  const twice = tree && repeatedKey(tree);
  if (twice) fail("invalid_policy", `line ${lineOf(twice.offset)}: "${twice.value}" is given twice.`);
  return checkNewPolicy(tree && getNodeValue(withFiguresAsTyped(tree, text)));
}

/** As a JSON number, 10.000 would be 10 before anyone could ask whether ten thousand was meant. */
function withFiguresAsTyped(node: Node, text: string): Node {
  if (node.children)
    return { ...node, children: node.children.map((child) => withFiguresAsTyped(child, text)) };
  const value = text.slice(node.offset, node.offset + node.length);
  return readsTwoWays(value) ? { ...node, type: "string", value } : node;
}

function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === "property" ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const within = repeatedKey(child);
    if (within) return within;
  }
  return undefined;
}
