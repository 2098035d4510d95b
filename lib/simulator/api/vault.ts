import { find, invalid } from "../errors";
import type { SavedMethod } from "../state";
import { sourceView } from "./order-view";
import { link, NO_CONTENT, ok, pageOf, param, routesUnder } from "./route";

const BASE = "/v3/vault/payment-tokens";
const route = routesUnder(BASE, "vault");

const tokenView = (method: SavedMethod) => ({
  id: method.id,
  customer: { id: method.customerId },
  payment_source: sourceView(method),
  links: [link("self", `${BASE}/${method.id}`), link("delete", `${BASE}/${method.id}`, "DELETE")],
});

export const vaultRoutes = [
  route("vault.get", "GET /{id}", "read", ({ world, id }) => ok(tokenView(find(world.state.methods, id)))),
  route("vault.list", "GET", "read", (call) => {
    const id = param(call, "customer_id");
    if (!id) throw invalid("customer_id", "Tokens are listed by customer.", "MISSING_REQUIRED_PARAMETER");
    const theirs = Object.values(call.world.state.methods).filter(({ customerId }) => customerId === id);
    const { items, footer } = pageOf(call, theirs, { usual: 5, max: 5 });
    return ok({ customer: { id }, payment_tokens: items.map(tokenView), ...footer });
  }),
  route("vault.delete", "DELETE /{id}", "write", ({ world, id }) => {
    delete world.state.methods[id];
    return NO_CONTENT;
  }),
];
