// A model that takes no time: it asks for the unpaid invoices, and then says a sentence.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

const CALL = { name: "invoice_list", arguments: '{"status":"unpaid"}' };
const ASKING = [{ tool_calls: [{ index: 0, id: "call_1", type: "function", function: CALL }] }];
const ANSWERING = ["These invoices ", "have not been ", "paid yet."].map((content) => ({ content }));

let held: (() => void)[] = [];

/** Answers nobody until `crowd` are waiting, which proves that so many chats were open at once. */
function gathered(crowd: number): Promise<void> {
  return new Promise((go) => {
    if (held.push(go) < crowd) return;
    for (const release of held) release();
    held = [];
  });
}

const server = createServer(async (request, response) => {
  const { messages } = (await json(request)) as { messages: { role: string; content: string }[] };
  const { role, content } = messages.at(-1) ?? {};
  const crowd = role === "user" && content?.match(/Wait for (\d+)/)?.[1];
  if (crowd) await gathered(Number(crowd));
  const [deltas, finish_reason] = role === "tool" ? [ANSWERING, "stop"] : [ASKING, "tool_calls"];
  const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason }];
  const events = choices.map(
    (choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
