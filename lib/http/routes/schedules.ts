import { z } from "zod";
import { detailOf, overviewOf } from "../../features/schedules/views";
import { route } from "../route";

const query = z.object({ page: z.coerce.number().int().min(1).max(100_000).optional() });

export const scheduleRoutes = [
  route({
    method: "GET",
    path: "/api/schedules",
    role: "viewer",
    summary: "Lists schedules, 100 a page, with the next 30 days and the occurrences that wait for a person.",
    query,
    handle: ({ shop, query }) => overviewOf(shop, query.page),
  }),
  route({
    method: "GET",
    path: "/api/schedules/{id}",
    role: "viewer",
    summary: "Shows a schedule and its history, newest first, 100 a page.",
    query,
    statuses: { 404: "There is no such schedule." },
    handle: ({ shop, params, query }) => detailOf(shop, params.id, query.page),
  }),
];
