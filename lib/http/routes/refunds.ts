import { refundableItems } from "../../features/payments/refundable-items";
import { route } from "../route";

export const refundRoutes = [
  route({
    method: "GET",
    path: "/api/payments/{id}/items",
    role: "viewer",
    summary: "The items of a payment that can be refunded one by one, and how many of each are left.",
    statuses: { 404: "There is no such payment." },
    handle: async ({ shop, params }) => ({ items: await refundableItems(shop, params.id) }),
  }),
];
