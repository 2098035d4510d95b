import { z } from "zod";
import { answer } from "../../features/reports/answer";
import { reportArguments } from "../../features/reports/question";
import { reportCsv } from "../../features/reports/report-csv";
import { csvReply } from "../csv-reply";
import { forPages } from "../for-pages";
import { route } from "../route";

const question = z.object(reportArguments);

export const reportRoutes = [
  route({
    method: "GET",
    path: "/api/report",
    role: "viewer",
    summary: "Exact sums by period, item, customer or vendor, as the tool `report` gives them.",
    query: question,
    handle: forPages(answer),
  }),
  route({
    method: "GET",
    path: "/api/report.csv",
    role: "viewer",
    summary: "Every row of a report as CSV.",
    query: question,
    async handle({ shop, query }) {
      const { name, lines } = await reportCsv(shop, query);
      return csvReply(name, lines);
    },
  }),
];
