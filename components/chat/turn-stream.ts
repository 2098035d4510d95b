import type { ChatEvent, Turn, TurnPart } from "@/lib/shared/chat";

/** The events of a streamed reply. EventSource cannot POST, so they are read from the body. */
export async function* readEvents(body: ReadableStream<BufferSource>): AsyncGenerator<ChatEvent> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
  }
}

export function advance(turn: Turn, event: ChatEvent): Turn {
  if (event.type === "start" || event.type === "end") return event.turn;
  return { ...turn, parts: partsAfter(turn.parts, event) };
}

function partsAfter(parts: TurnPart[], event: Exclude<ChatEvent, { turn: Turn }>): TurnPart[] {
  const last = parts.at(-1);
  switch (event.type) {
    case "text":
      return last?.type === "text"
        ? parts.with(-1, { type: "text", text: last.text + event.text })
        : [...parts, { type: "text", text: event.text }];
    case "retract":
      return last?.type === "text" ? parts.slice(0, -1) : parts;
    case "tool_start":
      return [...parts, { type: "tool", call: event.call }];
    case "tool_end":
      return parts.map((part) =>
        part.type === "tool" && part.call.id === event.call.id ? { type: "tool", call: event.call } : part,
      );
  }
}
