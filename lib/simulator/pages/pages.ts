import { notFound, Refusal } from "../errors";
import type { World } from "../world";
import { checkoutPage } from "./checkout";
import { html } from "./html";
import { invoicePage } from "./invoice";
import { render } from "./layout";
import { linkPage } from "./link";
import { subscribePage } from "./subscribe";

const PAGES = new Map(
  Object.entries({ invoice: invoicePage, checkout: checkoutPage, link: linkPage, subscribe: subscribePage }),
);

const MISSING = {
  title: "There is nothing at this link",
  content: html`<p>It may have expired or been closed, or the seller has yet to send it. Ask them for a new one.</p>`,
};

/** The pages that a buyer sees. Only a path's last two parts count, so they can be mounted anywhere. */
export function createPages(currentWorld: () => World, changed: () => void) {
  return async (request: Request): Promise<Response> => {
    const [kind = "", id = ""] = new URL(request.url).pathname.split("/").slice(-2);
    const form = request.method === "POST" ? new URLSearchParams(await request.text()) : undefined;
    const [page, world] = [PAGES.get(kind), currentWorld()];
    try {
      if (!page) throw notFound();
      if (!form) return render(world, page.view(world, id), 200);
      const location = page.submit(world, id, form) ?? id;
      changed();
      return new Response(null, { status: 303, headers: { location } });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!page || error.status === 404) return render(world, MISSING, 404);
      return render(world, page.view(world, id), 422, error.reason);
    }
  };
}
