import { z } from "zod";
import { Refusal } from "./errors";
import { faultSchema } from "./faults";
import type { Given } from "./fixtures/given";
import { decimal } from "./money";
import type { Simulator } from "./simulator";
import { FEATURES } from "./state";

const texts = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, z.string()]));
const amount = z.strictObject({ amount: decimal, currency: z.string() }).partial();

/** Every field that any fixture takes. */
const fixtureFields = amount
  .extend({
    ...texts("name", "contact", "email", "item", "note", "reference", "number", "plan", "reason", "message"),
    ...Object.fromEntries(
      ["pending", "guest", "draft", "allowPartial", "offline", "declines", "declined"].map((name) => [
        name,
        z.boolean(),
      ]),
    ),
    at: z.int().nonnegative(),
    daysAgo: z.number().min(0).max(3650),
    dueInDays: z.int().min(0).max(3650),
    respondBy: z.int().nonnegative(),
    tax: decimal,
    card: z.union([z.boolean(), z.string()]),
    every: z.enum(["DAY", "WEEK", "MONTH", "YEAR"]),
    stage: z.enum(["INQUIRY", "CHARGEBACK"]),
    items: z.array(
      z.strictObject({
        name: z.string(),
        price: decimal,
        quantity: z.int().positive().optional(),
        taxPercent: decimal.optional(),
      }),
    ),
    from: amount,
    to: amount,
  })
  .partial();

const fieldsAlone = z.tuple([fixtureFields.optional()]);
const idThenFields = z.tuple([z.string(), fixtureFields.optional()]);

const FIXTURE_ARGUMENTS: Record<keyof Given, z.ZodType<unknown[]>> = {
  sale: fieldsAlone,
  invoice: fieldsAlone,
  savedMethod: fieldsAlone,
  hold: fieldsAlone,
  subscription: fieldsAlone,
  transfer: z.tuple([fixtureFields]),
  deposit: z.tuple([fixtureFields]),
  payout: z.tuple([fixtureFields.extend({ email: z.string() })]),
  transaction: z.tuple([
    fixtureFields.extend({
      code: z.string(),
      amount: z.string().regex(/^-?\d+(\.\d+)?$/),
      id: z.string().optional(),
      status: z.enum(["S", "P", "D", "V", "F"]).optional(),
      relatedId: z.string().optional(),
      moves: z.boolean().optional(),
    }),
  ]),
  conversion: z.tuple([fixtureFields.extend({ from: amount, to: amount })]),
  refund: idThenFields,
  paymentCleared: idThenFields,
  invoicePaid: idThenFields,
  invoiceRefunded: idThenFields,
  invoiceEdited: z.tuple([z.string(), fixtureFields]),
  invoiceReminded: idThenFields,
  invoiceCancelled: idThenFields,
  methodRemoved: idThenFields,
  orderApproved: idThenFields,
  linkPaid: idThenFields,
  subscriptionApproved: idThenFields,
  tracking: z.tuple([z.string(), z.strictObject({ carrier: z.string(), number: z.string() })]),
  dispute: idThenFields,
  chargeback: idThenFields,
  payoutClaimed: idThenFields,
  unregistered: z.tuple([z.string()]),
  lacks: z.array(z.enum(FEATURES)),
};

function commandsOf(sim: Simulator): Map<string, (body: unknown) => unknown> {
  const fixtures = Object.entries(sim.given).map(([name, act]) => [
    `POST given/${name}`,
    (body: unknown) =>
      Reflect.apply(act, undefined, FIXTURE_ARGUMENTS[name as keyof Given].parse(body ?? [])),
  ]);
  return new Map(
    Object.entries({
      "GET state": () => sim.state,
      "GET movements": sim.movements,
      "GET ledger": sim.ledger,
      "GET emails": sim.emails,
      "GET requests": () => sim.requests,
      "GET webhook-events": sim.webhookEvents,
      "POST advance"(body: unknown) {
        sim.advance(z.object({ ms: z.int().nonnegative().max(1e12) }).parse(body).ms);
        return { now: sim.now() };
      },
      "GET faults": sim.faults.pending,
      "POST faults": (body: unknown) => sim.faults.add(faultSchema.parse(body)),
      "DELETE faults": sim.faults.clear,
      "POST faults/release": sim.faults.release,
      "POST faults/expire-tokens": sim.faults.expireTokens,
      ...Object.fromEntries(fixtures),
    }),
  );
}

const failure = (status: number, message: string) => Response.json({ error: message }, { status });

/** Drives the simulator from another process. `command` is the path after /_simulator/. */
export function createControl(sim: Simulator) {
  const commands = commandsOf(sim);
  return async (request: Request, command: string): Promise<Response> => {
    // A browser names its page's origin on every POST, and a page has no business here.
    if (request.headers.has("origin")) return failure(403, "A web page may not control the simulator.");
    const run = commands.get(`${request.method} ${command}`);
    if (!run) return failure(404, `No such command. There are: ${[...commands.keys()].join(", ")}.`);
    try {
      const text = await request.text();
      return Response.json(run(text ? JSON.parse(text) : undefined) ?? {});
    } catch (error) {
      if (error instanceof z.ZodError) return failure(400, z.prettifyError(error));
      if (error instanceof SyntaxError) return failure(400, "The body is not JSON.");
      if (error instanceof Refusal) return failure(error.status, error.message);
      throw error;
    }
  };
}
