import { orLastCopy } from "../../books/last-copy";
import { dismissFailure } from "../../features/attention/from-actions";
import { listAttention } from "../../features/attention/list";
import { route } from "../route";

export const attentionRoutes = [
  route({
    method: "GET",
    path: "/api/attention",
    role: "viewer",
    summary: "All that needs a person, as `attention_list` gives it.",
    handle: ({ shop, channel }) =>
      channel === "page" ? orLastCopy(shop, listAttention) : listAttention(shop),
  }),
  route({
    method: "POST",
    path: "/api/actions/{id}/dismiss",
    role: "approver",
    summary: "Takes a failed action off the list of what needs a person.",
    statuses: { 404: "There is no such action.", 409: "`already_decided`: it is not on that list." },
    async handle({ shop, caller, params }) {
      await dismissFailure(shop, caller, params.id);
      return { dismissed: true };
    },
  }),
];
