import type { ModelRequest, ModelTool } from "../model";

/** A reply without its thinking. Some templates open the tag themselves, so only its end may be there. */
export function withoutThinking(text: string): string {
  return text
    .replace(/<think(ing)?>[\s\S]*?(<\/think(ing)?>|$)/g, "")
    .replace(/^[\s\S]*<\/think(ing)?>/, "")
    .trimStart();
}

/** The same while more is to come, holding back what may be the start of a tag. */
export function visibleSoFar(text: string): string {
  return withoutThinking(text).replace(/<\/?[a-z]{0,8}$/, "");
}

const CALL_MARKUP = /<tool_call>|<function=|<\|python_tag\|>|<\|tool_call|\[TOOL_(CALLS|REQUEST)\]/;

/** Whether a tool call was written into the text. It is never run: it may be a customer's words, quoted. */
export function holdsWrittenCall(text: string, tools: ModelTool[]): boolean {
  if (CALL_MARKUP.test(text)) return true;
  if (tools.some(({ name }) => text.includes(`${name} {"`))) return true;
  const named = [...text.matchAll(/"name"\s*:\s*"([\w.-]+)"/g)].map((match) => match[1]);
  return /"(arguments|parameters)"\s*:/.test(text) && tools.some((tool) => named.includes(tool.name));
}

/** "I will use hold_void", before any tool has run. A merchant has no need of a tool's name, unless they typed it. */
export function announcesCall(text: string, { messages, tools }: ModelRequest): boolean {
  const last = messages.at(-1);
  if (last?.role !== "user") return false;
  return tools.some(({ name }) => name.includes("_") && text.includes(name) && !last.text.includes(name));
}
