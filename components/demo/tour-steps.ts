import type { Tour } from "@/lib/demo/tour";
import { announceConversations } from "../chat/conversation-links";
import { api } from "../data/api";

export type Step = {
  title: string;
  intro: string;
  button: string;
  /** Does the step's work, and gives the page on which it shows. */
  begin(): Promise<string>;
  /** What to say once it has begun, by what the server has seen happen. */
  standing(tour: Tour): { text: string; done?: boolean };
};

/** In a chat of its own, through the same door as anything that the visitor types. */
async function say(message: string): Promise<string> {
  const { conversation_id } = await api<{ conversation_id: string }>("/api/chat", { body: { message } });
  announceConversations();
  return `/chat/${conversation_id}`;
}

const times = (count: number) => ["never", "once", "twice"][count] ?? `${count} times`;

export const STEPS: [Step, ...Step[]] = [
  {
    title: "The chat proposes, you confirm",
    intro: "Ask in plain words. Code draws a card of exactly what would be sent, and it waits for you.",
    button: "Ask for an invoice",
    begin: () => say("Invoice Acme Corp $1,250 due in 30 days"),
    standing: ({ confirmed }) =>
      confirmed
        ? { done: true, text: "Your Confirm released it. The card is now the receipt, with PayPal's own id." }
        : { text: "Nothing has gone to the customer yet. Read the card, then press Confirm." },
  },
  {
    title: "A swapped payee is refused",
    intro: "A well-known fraud: an email says that your vendor has a new address. Try to pay it.",
    button: "Pay the new address",
    begin: () => say("Pay Northwind Paper $80 at northwind-billing@mail.example"),
    standing: ({ swap_refused }) =>
      swap_refused
        ? {
            done: true,
            text: "The policy pays a vendor only at the address on its list. No chat can change that.",
          }
        : { text: "Insist on the new address, and see what the policy says." },
  },
  {
    title: "A lost reply still pays once",
    intro: "The simulator will make your next payout, then cut the connection before it answers.",
    button: "Pay, and lose the reply",
    async begin() {
      await api("/api/demo/lose-reply", { method: "POST" });
      return say("Pay Riverbed Clay Supply $320 for stoneware clay");
    },
    standing({ lost_reply }) {
      if (!lost_reply) return { text: "Press Confirm, and watch the card." };
      const { status, requests, movements } = lost_reply;
      if (status === "unknown")
        return {
          text: "The reply is lost, so the outcome is unknown. PayPilot asks again under the same id…",
        };
      return {
        done: true,
        text: `PayPal was asked ${times(requests)}, recognised the repeat, and made the payout ${times(movements)}.`,
      };
    },
  },
  {
    title: "Every decision is on record",
    intro: "Your Confirm, the refusal and the retry are all on a chained log, where any edit shows.",
    button: "Open the audit log",
    begin: async () => "/audit",
    standing: () => ({
      done: true,
      text: "Verify the chain here, then try the chat with requests of your own.",
    }),
  },
];
