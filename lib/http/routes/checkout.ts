import { z } from "zod";
import { captureLink } from "../../features/checkout/capture-links";
import { noteSubscriberReturn } from "../../features/subscriptions/subscriber-return";
import type { Shop } from "../../shop";
import { type BuyerNews, buyerPage } from "../buyer-page";
import { openRoute } from "../route";

const page = (shop: Shop, news: BuyerNews) => buyerPage(news, { simulated: shop.mode === "simulator" });

export const checkoutRoutes = [
  openRoute({
    method: "GET",
    path: "/api/checkout/return",
    summary: "Where PayPal sends a buyer who has approved a link. Captures it if PayPal shows the approval.",
    query: z.object({ token: z.string().describe("The order's id, which PayPal adds").optional() }),
    produces: "text/html",
    statuses: { 404: "The order is not one of this shop's links." },
    handle: async ({ shop, query: { token } }) =>
      page(shop, (token && (await captureLink(shop, token))) || "unknown_link"),
  }),
  openRoute({
    method: "GET",
    path: "/api/checkout/subscribed",
    summary: "Where PayPal sends a buyer who has approved a subscription. The books then read it again.",
    query: z.object({
      subscription_id: z.string().describe("The subscription's id, which PayPal adds").optional(),
    }),
    produces: "text/html",
    async handle({ shop, query: { subscription_id } }) {
      if (subscription_id) await noteSubscriberReturn(shop, subscription_id);
      return page(shop, "subscribed");
    },
  }),
  openRoute({
    method: "GET",
    path: "/api/checkout/cancel",
    summary: "Where PayPal sends a buyer who turns back.",
    produces: "text/html",
    handle: ({ shop }) => page(shop, "cancelled"),
  }),
];
