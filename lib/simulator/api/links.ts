import { z } from "zod";
import { createLink, findLink } from "../account/links";
import { HOUR } from "../calendar";
import { invalid } from "../errors";
import { moneyField, positiveSum, wireMoney } from "../money";
import type { PaymentLink } from "../state";
import type { World } from "../world";
import {
  bodyOf,
  link,
  linkWith,
  NO_CONTENT,
  ok,
  once,
  pageLink,
  param,
  routesUnder,
  wholeParam,
} from "./route";

const BASE = "/v1/checkout/payment-resources";
const route = routesUnder(BASE, "links");
const KEY_LIFE_MS = 6 * HOUR;

const request = z.object({
  integration_mode: z.literal("LINK"),
  type: z.literal("BUY_NOW"),
  reusable: z.literal("MULTIPLE"),
  line_items: z.tuple([
    z.object({
      name: z.string().min(1).max(127),
      description: z.string().optional(),
      unit_amount: moneyField,
    }),
  ]),
});

function view({ pagesUrl }: World, { id, name, description, minor, currency, at }: PaymentLink) {
  const url = `${pagesUrl}/link/${id}`;
  return {
    id,
    integration_mode: "LINK",
    type: "BUY_NOW",
    reusable: "MULTIPLE",
    status: "ACTIVE",
    create_time: new Date(at).toISOString(),
    payment_link: url,
    line_items: [{ name, description, unit_amount: wireMoney(minor, currency) }],
    links: [
      link("self", `${BASE}/${id}`),
      link("delete", `${BASE}/${id}`, "DELETE"),
      pageLink("payment_link", url),
    ],
  };
}

export const linkRoutes = [
  route("link.create", "POST", "write", (call) => {
    const { world } = call;
    const { id, status } = once(call, KEY_LIFE_MS, () => {
      const [{ unit_amount, ...wording }] = bodyOf(call, request).line_items;
      return createLink(world, { ...wording, ...positiveSum(unit_amount) });
    });
    return { status, body: view(world, findLink(world, id)) };
  }),
  route("link.list", "GET", "read", (call) => {
    const all = Object.values(call.world.state.links ?? {});
    const token = param(call, "page_token");
    const start = all.findIndex(({ id }) => id === token) + 1;
    if (token && start === 0) throw invalid("page_token", "No page has this token.");
    const shown = all.slice(start, start + wholeParam(call, "page_size", 10, 100));
    const last = shown.at(-1);
    const next = last && last !== all.at(-1) ? [linkWith(call, "next", { page_token: last.id })] : [];
    return ok({
      resources: shown.map((each) => view(call.world, each)),
      links: [linkWith(call, "self"), ...next],
    });
  }),
  route("link.get", "GET /{id}", "read", ({ world, id }) => ok(view(world, findLink(world, id)))),
  route("link.delete", "DELETE /{id}", "write", ({ world, id }) => {
    findLink(world, id);
    delete world.state.links?.[id];
    return NO_CONTENT;
  }),
];
