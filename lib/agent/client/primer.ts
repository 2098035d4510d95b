import type { Message } from "../model";

const id = "primer001";

/**
 * A small model does as it has done before, so one that only talks of calls is shown a call that it made.
 * The tool is none of ours: a real one would be called again, and its result would have to be made up.
 */
export const PRIMER: Message[] = [
  { role: "user", text: "When a tool fits, call it with no words before. Test the line to the shop." },
  { role: "assistant", text: "", calls: [{ id, name: "line_test", arguments: { to: "shop" } }] },
  { role: "tool", callId: id, content: '{"status":"done"}' },
  { role: "assistant", text: "The line works.", calls: [] },
];
