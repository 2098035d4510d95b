import type { Tour } from "@/lib/demo/tour";
import type { ChatReply } from "@/lib/shared/chat";
import { sampleSheet } from "../batches/sample";
import { uploadFile } from "../batches/upload";
import { announceConversations } from "../chat/conversation-links";
import { api } from "../data/api";

type Standing = { text: string; done?: boolean };

export type Step = {
  title: string;
  intro: string;
  button: string;
  /** Does the step's work, and gives the chat in which it shows. The last step has none. */
  begin?(): Promise<ChatReply>;
  /** What to say once it has begun, by what the server has seen happen. */
  standing(tour: Tour): Standing;
};

/** In a chat of its own, through the same door as anything that the visitor types. */
async function say(message: string, file_ids?: string[]): Promise<ChatReply> {
  const reply = await api<ChatReply>("/api/chat", { body: { message, file_ids } });
  announceConversations();
  return reply;
}

const times = (count: number) => ["never", "once", "twice"][count] ?? `${count} times`;

/** What to say where a step's card took another way than a first Confirm. */
function otherwise({ card, refused }: Tour): Standing | undefined {
  if (!card)
    return {
      text: refused ? "The policy refused that, so there is no card." : "There is no card in this chat yet.",
    };
  if (card.done_before)
    return {
      done: true,
      text: "You did this before, so PayPilot shows that receipt and sends nothing twice.",
    };
  const ended: Partial<Record<typeof card.status, string>> = {
    cancelled: "The card was dropped, so nothing was sent.",
    expired: "The card expired, so nothing was sent.",
    failed: "It did not go through. The card says why.",
  };
  const text = ended[card.status];
  return text ? { text } : undefined;
}

export const STEPS: [Step, ...Step[]] = [
  {
    title: "The chat proposes, you confirm",
    intro: "Ask in plain words. Code draws a card of exactly what would be sent, and it waits for you.",
    button: "Ask for an invoice",
    begin: () => say("Invoice Acme Corp $1,250 due in 30 days"),
    standing: (tour) =>
      otherwise(tour) ??
      (tour.card?.status === "succeeded"
        ? { done: true, text: "Your Confirm released it. The card is now the receipt, with PayPal's own id." }
        : { text: "The customer gets nothing until you confirm. Read the card, then press Confirm." }),
  },
  {
    title: "A swapped payee is refused",
    intro: "A well-known fraud: an email says that your vendor has a new address. Try to pay it.",
    button: "Pay the new address",
    begin: () => say("Pay Northwind Paper $80 at northwind-billing@mail.example"),
    standing: ({ refused }) =>
      refused === "payee_mismatch"
        ? {
            done: true,
            text: "The policy pays a vendor only at the address on its list. No chat can change that.",
          }
        : { text: "Insist on the new address, and see what the policy says." },
  },
  {
    title: "A lost reply still pays once",
    intro: "The simulator will make this payout, then cut the connection before it answers.",
    button: "Pay, and lose the reply",
    async begin() {
      const reply = await say("Pay Riverbed Clay Supply $320 for stoneware clay");
      const [card] = reply.pending_actions;
      if (card) await api("/api/demo/lose-reply", { body: { action_id: card.action_id } });
      return reply;
    },
    standing(tour) {
      const { status, requests = 0, movements = 0 } = tour.card ?? {};
      const other = otherwise(tour);
      if (other) return other;
      if (status === "pending" || status === "executing")
        return { text: "Press Confirm, and watch the card." };
      if (status === "unknown")
        return {
          text: "The reply is lost, so the outcome is unknown. PayPilot asks again under the same id…",
        };
      if (requests < 2) return { text: "This time the reply arrived, and PayPal was asked once." };
      return {
        done: true,
        text: `PayPal was asked ${times(requests)}, recognised the repeat, and made the payout ${times(movements)}.`,
      };
    },
  },
  {
    title: "A list is one card",
    intro: "Attach a pay run. Code reads its rows, and leaves out a stranger and a changed address.",
    button: "Pay a sample sheet",
    begin: async () => say("Pay these", [(await uploadFile(await sampleSheet("payout"))).file_id]),
    standing(tour) {
      if (tour.refused === "nothing_to_do")
        return { done: true, text: "This sheet was asked for before, so no row of it goes twice." };
      // One of the sample's vendors never claims a payout, so the batch stays submitted.
      if (tour.card?.status === "succeeded" || tour.card?.status === "submitted")
        return { done: true, text: "Each row was sent once. The same sheet again would send nothing." };
      const waits = tour.card?.status === "pending";
      return (
        otherwise(tour) ?? {
          text: waits
            ? "See which rows are left out, tick the warning, then press Confirm."
            : "It runs in the background. Watch the rows.",
        }
      );
    },
  },
  {
    title: "Every decision is on record",
    intro: "Every Confirm, refusal and retry is on a chained log, where any edit shows.",
    button: "Open the audit log",
    standing: () => ({
      done: true,
      text: "Verify the chain here, then try the chat with requests of your own.",
    }),
  },
];
