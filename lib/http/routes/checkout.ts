import { z } from "zod";
import { captureLink } from "../../features/checkout/capture-links";
import { listLinks } from "../../features/checkout/reusable-links";
import { noteSubscriberReturn } from "../../features/subscriptions/subscriber-return";
import type { Shop } from "../../shop";
import { type BuyerNews, buyerPage } from "../buyer-page";
import { openRoute, route } from "../route";

const page = (shop: Shop, news: BuyerNews) => buyerPage(news, { simulated: shop.mode === "simulator" });

const LINKS_A_PAGE = 50;

export const checkoutRoutes = [
  route({
    method: "GET",
    path: "/api/links",
    role: "viewer",
    summary: "Lists the reusable links that are open, newest first, 50 a page.",
    query: z.object({ page: z.coerce.number().int().min(1).max(100_000).optional() }),
    handle: ({ shop, query: { page = 1 } }) =>
      listLinks(shop, undefined, { page, size: LINKS_A_PAGE, limit: LINKS_A_PAGE }),
  }),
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
