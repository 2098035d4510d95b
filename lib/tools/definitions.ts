import { type PlainSchema, parametersOf } from "../engine/parameters";
import { type Caller, may } from "../shared/caller";
import { TOOLS } from "./registry";

export type ToolDefinition = { name: string; description: string; parameters: PlainSchema };

let definitions: ToolDefinition[] | undefined;

/** What a model is told about the tools: a viewer's, only those that read. It never changes, so that a prompt cache can keep it. */
export function toolDefinitions(caller?: Caller): ToolDefinition[] {
  definitions ??= TOOLS.map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: parametersOf(tool),
  }));
  return !caller || may(caller, "agent")
    ? definitions
    : definitions.filter((_, index) => TOOLS[index]?.effect === "reads");
}
