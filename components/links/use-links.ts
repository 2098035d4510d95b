import type { LinkList } from "@/lib/shared/links";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { useQuery } from "../filters/use-query";

/** The page of reusable links that the address names. `lacking` says why, if the app may have none. */
export function useLinks() {
  const [{ page }] = useQuery<"page">();
  // Each reading asks PayPal, and only an action can have changed them from here.
  const resource = useApi<LinkList>(withQuery("/api/links", { page }), {
    on: ({ action_id }) => action_id !== undefined,
  });
  const lacking = resource.error?.code === "paypal_feature_missing" ? resource.error.message : undefined;
  return { resource, lacking };
}
