import { onlyOne } from "@/lib/books/ambiguous";
import { type Paging, pageOf, tally } from "@/lib/books/answers/paging";
import { pastActions } from "@/lib/engine/history";
import type { ReusableLink } from "@/lib/paypal/links";
import type { LinkList } from "@/lib/shared/links";
import { toAmount } from "@/lib/shared/money";
import { fitsName, foldName } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import { iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { closeReusableLink, describeLink } from "./operations/reusable-link";

/** Newest first, and from PayPal, so that those made or deleted on its own pages are right too. */
async function openLinks({ paypal }: Shop): Promise<ReusableLink[]> {
  const open = (await paypal.links.list()).filter(({ active }) => active);
  return open.reverse().sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0));
}

const isAt = ({ id, url }: ReusableLink, typed: string) => typed.toUpperCase() === id || typed === url;

const fits = (link: ReusableLink, typed: string) => isAt(link, typed) || fitsName(typed, link.name ?? "");

export async function listLinks(shop: Shop, text: string | undefined, paging: Paging): Promise<LinkList> {
  const found = (await openLinks(shop)).filter((link) => !text || fits(link, text));
  const links = pageOf(found, paging).map(({ id, name, price, url, createdAt }) => ({
    id,
    item: name,
    price: price && toAmount(price),
    url,
    created_at: createdAt === undefined ? undefined : iso(createdAt),
  }));
  // Prices add up to nothing that means anything.
  return { kind: "link", ...tally(found.length, [], paging), links, as_of: iso(shop.now()) };
}

/** By its id, its address or what it sells. One that PayPilot has closed comes back as not active. */
export async function findLink(shop: Shop, typed: string): Promise<ReusableLink> {
  const open = await openLinks(shop);
  const past = await pastActions(shop, [closeReusableLink.kind], {});
  const closed = past
    .map(({ plan }) => ({ ...(plan as { link: ReusableLink }).link, active: false }))
    .filter(({ id }) => !open.some((link) => link.id === id));
  const isExact = (link: ReusableLink) => isAt(link, typed) || foldName(link.name ?? "") === foldName(typed);
  const pick = (wanted: (link: ReusableLink) => boolean) =>
    onlyOne(open.filter(wanted), typed, "links", (link) => `${describeLink(link)} (${link.id})`) ??
    closed.find(wanted);
  // Asked twice, "Mug" must mean the closed link, and not move on to "Mug class".
  return (
    pick(isExact) ??
    pick((link) => fits(link, typed)) ??
    fail(
      "not_found",
      `No open reusable link fits "${typed}". payment_search with kind "link" lists them. A link for one buyer lapses by itself.`,
    )
  );
}
