import { z } from "zod";
import type { Tool } from "./tool";

/** The plain part of JSON Schema that every model endpoint takes. We validate fully ourselves. */
export type PlainSchema = {
  type?: string;
  description?: string;
  enum?: unknown[];
  properties?: Record<string, PlainSchema>;
  required?: string[];
  items?: PlainSchema;
};

export function parametersOf(tool: Tool): PlainSchema {
  return plain(z.toJSONSchema(tool.input, { unrepresentable: "any" }) as PlainSchema);
}

function plain({ type, description, enum: values, properties, required, items }: PlainSchema): PlainSchema {
  return {
    type,
    ...(description && { description }),
    ...(values && { enum: values }),
    ...(items && { items: plain(items) }),
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, schema]) => [name, plain(schema)]),
      ),
    }),
    ...(required?.length && { required }),
  };
}
