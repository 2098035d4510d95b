import { z } from "zod";
import { emailField } from "../account/invoice-document";
import { unprocessable } from "../errors";
import { toValue } from "../money";
import type { Party } from "../state";
import type { World } from "../world";
import { type Html, html } from "./html";
import { STYLE } from "./style";

export type Tone = "good" | "warn" | "bad" | "plain";
export type View = { title: string; badge?: [Tone, string]; figure?: string; content: Html };

/** One kind of page. `submit` acts on its form, and may name the address to go on to. */
export type BuyerPage = {
  view(world: World, id: string): View;
  submit(world: World, id: string, form: URLSearchParams): string | undefined;
};

export function price(minor: number, currency: string): string {
  const value = toValue(minor, currency);
  const digits = value.split(".")[1]?.length ?? 0;
  const options = { currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat("en-US", { style: "currency", ...options }).format(value as `${number}`);
}

export const longDay = (day: string) =>
  new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" }).format(Date.parse(day));

export const notice = (tone: Tone, text: string) =>
  html`<p class="notice ${tone}" role="${tone === "bad" ? "alert" : "status"}">${text}</p>`;

export function facts(entries: Record<string, string | undefined>): Html {
  const rows = Object.entries(entries).map(
    ([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`,
  );
  return html`<dl>${rows}</dl>`;
}

type Row = { name: string; detail?: string; minor: number };

/** Of the sums under the items, only the last is shown when it is zero. */
export function bill(currency: string, items: Row[], sums: Record<string, number>): Html {
  const row = ({ name, detail, minor }: Row) =>
    html`<tr><th scope="row">${name}${detail && html`<small>${detail}</small>`}</th><td>${price(minor, currency)}</td></tr>`;
  const shown = Object.entries(sums).filter(
    ([, minor], index, all) => minor !== 0 || index === all.length - 1,
  );
  return html`<table><tbody>${items.map(row)}</tbody><tfoot>${shown.map(([name, minor]) => row({ name, minor }))}</tfoot></table>`;
}

/** There is no signing in, so the buyer says who they are. */
export function approvalForm(
  action: string,
  { name = "Alex Morgan", email = "alex.morgan@example.com" }: Party,
  cancels: boolean,
) {
  return html`<form method="post">
<label>Your name<input name="name" value="${name}" required maxlength="100" autocomplete="off"></label>
<label>Your email<input name="email" type="email" value="${email}" required maxlength="254" autocomplete="off"></label>
<button>${action}</button>
${cancels && html`<button class="second" name="cancel" value="1" formnovalidate>Cancel and go back</button>`}
</form>`;
}

const buyer = z.object({
  name: z.string().trim().min(1).max(100),
  email: z.string().trim().pipe(emailField),
});

export function buyerIn(form: URLSearchParams): Party {
  const { data } = buyer.safeParse(Object.fromEntries(form));
  if (!data) throw unprocessable("INVALID_BUYER", "Give a name and an email address.");
  return data;
}

export function withQuery(address: string | undefined, query: Record<string, string>): string | undefined {
  if (!address) return undefined;
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url.href;
}

export function render(
  { state: { merchant } }: World,
  view: View,
  status: number,
  problem?: string,
): Response {
  const { title, badge, figure, content } = view;
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>${title} · Simulated</title>
<style>${STYLE}</style>
<header class="warn"><strong>Simulated.</strong> This is not PayPal, and no real money moves.</header>
<main>
<div class="seller">
<span class="mark plain" aria-hidden="true">${[...merchant.name][0]}</span>
<div><strong>${merchant.name}</strong></div>
${badge && html`<span class="badge ${badge[0]}">${badge[1]}</span>`}
</div>
<div><h1>${title}</h1>${figure && html`<p class="figure">${figure}</p>`}</div>
${problem && notice("bad", problem)}
${content}
</main>
</html>`;
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy":
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "cache-control": "no-store",
  };
  return new Response(page.markup, { status, headers });
}
