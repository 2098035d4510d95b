import type { z } from "zod";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const UNITS: Record<string, [string, string]> = {
  string: ["character", "characters"],
  array: ["entry", "entries"],
};

/** Zod's complaints as words that follow a field's name: `name` "is empty". A schema's own message wins. */
export const plainIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined && issue.code !== "custom") return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (UNITS[issue.origin] && issue.minimum === 1 && !issue.exact) return "is empty";
      return limit(
        issue.exact ? "exactly" : issue.inclusive ? "at least" : "above",
        issue.minimum,
        issue.origin,
      );
    case "too_big":
      return limit(
        issue.exact ? "exactly" : issue.inclusive ? "at most" : "below",
        issue.maximum,
        issue.origin,
      );
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "invalid_format":
      return issue.format === "regex" ? "is not in the right form" : `is not a valid ${issue.format}`;
    case "unrecognized_keys":
      return `has no field ${issue.keys.map((key) => `"${key}"`).join(", ")}`;
    default:
      return "is not valid";
  }
};

function limit(how: string, bound: number | bigint, origin: string): string {
  const figure = `${how} ${bound.toLocaleString("en-US")}`;
  const unit = UNITS[origin]?.[bound === 1 ? 0 : 1];
  return unit ? `must have ${figure} ${unit}` : `must be ${figure}`;
}
