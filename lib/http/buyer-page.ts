import type { LinkStatus } from "../features/checkout/capture-links";

export type BuyerNews = LinkStatus | "cancelled" | "subscribed" | "unknown_link";

type Words = { tone: "good" | "plain" | "bad"; title: string; text: string };

// Anyone can open these pages, so they hold fixed words only: no name, no amount, nothing from the address.
const WORDS: Record<BuyerNews, Words> = {
  paid: { tone: "good", title: "Payment received", text: "Thank you. You can close this page." },
  collecting: {
    tone: "plain",
    title: "Your payment is being processed",
    text: "There is no need to pay again. Reload this page in a moment to see how it stands.",
  },
  declined: {
    tone: "bad",
    title: "The payment was declined",
    text: "Nothing was taken. Ask the seller for a new link, and try another way to pay.",
  },
  unpaid: {
    tone: "plain",
    title: "Not paid yet",
    text: "Nothing was taken. To pay, open the seller's link again.",
  },
  expired: {
    tone: "plain",
    title: "This link has expired",
    text: "If you have not paid, ask the seller for a new one.",
  },
  cancelled: {
    tone: "plain",
    title: "Nothing was paid",
    text: "If you change your mind, open the seller's link again.",
  },
  subscribed: {
    tone: "good",
    title: "Thank you",
    text: "PayPal will confirm your subscription by email. You can close this page.",
  },
  unknown_link: {
    tone: "bad",
    title: "No such payment link",
    text: "Check the address, or ask the seller for a new link.",
  },
};

const MARKS = { good: "M6 12.5l4 4 8-9", plain: "M12 7v.01M12 11v6", bad: "M7 7l10 10M17 7L7 17" };

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { margin: 0; min-height: 100dvh; display: grid; place-items: center; color: light-dark(#17171f, #ededf2); background: light-dark(#f6f6f8, #0c0c10); }
main { box-sizing: border-box; width: min(26rem, 100% - 2rem); padding: 2.5rem 2rem; text-align: center; border: 1px solid light-dark(#e5e5eb, #292933); border-radius: 1rem; background: light-dark(#fff, #18181f); }
svg { width: 1.75rem; padding: .75rem; border-radius: 50%; fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round; background: color-mix(in srgb, currentColor 12%, transparent); }
.good { color: light-dark(#116b45, #5fd3a0); } .plain { color: light-dark(#3545c7, #a3aeff); } .bad { color: light-dark(#b4232f, #ff949b); }
h1 { margin: .75rem 0 .25rem; font-size: 1.25rem; font-weight: 600; }
p { margin: 0; color: light-dark(#545565, #adadbd); }
small { display: block; margin-top: 1.5rem; color: light-dark(#855000, #f0bd62); }`;

/** What a buyer sees on coming back from PayPal. */
export function buyerPage(news: BuyerNews, { simulated }: { simulated: boolean }): Response {
  const { tone, title, text } = WORDS[news];
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${STYLE}</style>
<main>
<svg class="${tone}" viewBox="0 0 24 24" aria-hidden="true"><path d="${MARKS[tone]}"/></svg>
<h1>${title}</h1>
<p>${text}</p>
${simulated ? "<small>Simulated. No real money moves.</small>" : ""}
</main>
</html>`;
  const headers = { "content-type": "text/html; charset=utf-8" };
  return new Response(html, { status: news === "unknown_link" ? 404 : 200, headers });
}
