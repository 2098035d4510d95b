import { beginTurn, getConversation, stopTurn } from "@/lib/agent/chat";
import { testShop } from "../support/shop";
import { endpointFor } from "./endpoint";

export const MERCHANT = { id: "merchant", name: "Merchant", role: "owner" };

export const calling = (name, args = {}) => ({ calls: [{ name, arguments: args }] });

/** One conversation, through the real loop and tools. */
export function chatWith(shop, model) {
  const chat = {
    id: undefined,
    events: [],
    async say(message) {
      const run = await beginTurn(shop, MERCHANT, model, { message, conversationId: chat.id });
      return run((event) => {
        chat.id ??= event.conversation_id;
        chat.events.push(event);
      });
    },
    reload: () => getConversation(shop, MERCHANT, chat.id),
    stop: () => stopTurn(shop, MERCHANT, chat.id),
  };
  return chat;
}

/** A shop where John paid $100 yesterday, and a chat whose model follows `turns`. */
export async function scriptedChat(turns, { policy, note } = {}) {
  const world = await testShop({ policy });
  const sale = world.sim.given.sale({
    name: "John Reyes",
    email: "john@example.com",
    amount: "100.00",
    note,
  });
  const { endpoint, model } = await endpointFor(turns);
  const moved = () => world.sim.movements().map(({ kind, value }) => `${kind} ${value}`);
  return { ...world, sale, endpoint, model, moved, chat: chatWith(world.shop, model) };
}

/** The note that went to the model with the latest message. */
export function lastBriefing(endpoint) {
  const { content } = endpoint.requests.at(-1).messages.findLast(({ role }) => role === "user");
  const note =
    /^Context: Today is (\w+) (\S+), (\S+)\. Default currency: (\w+)\.(?: Earlier actions: (.*))?\nRequest: /m;
  const [, weekday, today, time_zone, currency, updates] = note.exec(content);
  return { today, weekday, time_zone, currency, ...(updates && { updates: JSON.parse(updates) }) };
}
