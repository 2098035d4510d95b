import type { ToolOutput } from "@/lib/engine/tool";
import type { LinkRow } from "@/lib/shared/links";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { listOutput, toolPage } from "../common/model-result";
import { listLinks } from "./reusable-links";

type Search = { kind?: string; text?: string; page?: number };

/** `payment_search` of kind `link`. */
export async function searchLinks(shop: Shop, { kind, text, page, ...others }: Search): Promise<ToolOutput> {
  const [other] = Object.keys(others);
  if (other)
    fail(
      "invalid_arguments",
      `Links are searched by "text", not by "${other}". For what buyers paid, leave out "kind" and give the item as "text".`,
    );
  return listOutput<"links", LinkRow>(await listLinks(shop, text, toolPage(page)), "links");
}
