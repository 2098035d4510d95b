import { type PlainSchema, parametersOf } from "../engine/parameters";
import { TOOLS } from "./registry";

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
