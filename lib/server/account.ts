import { createHash } from "node:crypto";
import { createPayPal, type PayPal } from "../paypal/client";
import type { Shop } from "../shop";
import type { Settings } from "./settings";

type App = NonNullable<Settings["paypal"]>;

const PAYPAL_URLS = { sandbox: "https://api-m.sandbox.paypal.com", live: "https://api-m.paypal.com" };

/** Whose rows the settings lead to. Another mode, another app or a stand-in is another account. */
export function accountOf(app: App | undefined): Pick<Shop, "account" | "mode"> {
  if (!app) return { account: "simulator", mode: "simulator" };
  const fingerprint = createHash("sha256").update(app.clientId).digest("hex").slice(0, 16);
  return { account: `${app.mode}${app.baseUrl ? "-stand-in" : ""}:${fingerprint}`, mode: app.mode };
}

export function connectPayPal({ baseUrl, mode, clientId, clientSecret }: App): PayPal {
  return createPayPal({ baseUrl: baseUrl ?? PAYPAL_URLS[mode], clientId, clientSecret });
}
