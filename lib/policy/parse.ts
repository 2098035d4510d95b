import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { fail } from "../shared/problem";
import { type Policy, policySchema } from "./document";

export type PolicyMistake = { field: string; message: string };

// A comment or a comma left after an edit can mean only one thing, and should not stop every payment.
const LENIENT = { allowTrailingComma: true };

/** Checks a policy, and names every field at fault. */
export function checkPolicy(document: unknown): Policy {
  const parsed = policySchema.safeParse(document, {
    error: ({ input }) => (input === undefined || input === null ? "is missing" : undefined),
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
  const listed = mistakes.map(({ field, message }) => `${field || "the policy"}: ${message}`).join("; ");
  fail("invalid_policy", `${listed}.`, { mistakes });
}

/** Reads a policy file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark. */
export function parsePolicyFile(bytes: Uint8Array): Policy {
  const text = decode(bytes);
  const lineOf = (offset: number) => text.slice(0, offset).split(/\r\n?|\n/).length;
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
  return checkPolicy(tree && getNodeValue(tree));
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Not Unicode, so it is what older Windows editors call ANSI.
    return new TextDecoder("windows-1252").decode(bytes);
  }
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
