import { z } from "zod";
import { TOOLS } from "./registry";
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

export type ToolDefinition = { name: string; description: string; parameters: PlainSchema };

let definitions: ToolDefinition[] | undefined;

/** What a model is told about the tools. It never changes, so that a prompt cache can keep it. */
export function toolDefinitions(): ToolDefinition[] {
  definitions ??= TOOLS.map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: parametersOf(tool),
  }));
  return definitions;
}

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
