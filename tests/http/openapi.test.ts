import Ajv from "ajv/dist/2020";
import { expect, test } from "vitest";
import { ROUTES } from "@/lib/http/routes";
import { TOOLS } from "@/lib/tools/registry";
import { testServer } from "../support/server";

async function described() {
  const server = await testServer();
  const { body: document } = await server.api("/api/openapi.json");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const compile = ({ content }) =>
    ajv.compile({ ...content["application/json"].schema, components: document.components });
  return { ...server, document, compile };
}

test("it describes every route and every tool, each once, with schemas that compile", async () => {
  const { document, compile } = await described();
  for (const { method, path } of ROUTES)
    expect(document.paths[path.replace("*", "")]).toHaveProperty(method.toLowerCase());
  for (const { name } of TOOLS) expect(document.paths).toHaveProperty([`/api/tools/${name}`]);

  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  const parts = operations.flatMap(({ requestBody, responses }) => [
    requestBody,
    ...Object.values(responses),
  ]);
  const distinct = new Map(parts.map((part) => [JSON.stringify(part?.content), part]));
  for (const part of distinct.values()) if (part?.content["application/json"]?.schema) compile(part);
});

test("a tool's schema refuses what the tool refuses", async () => {
  const { document, compile } = await described();
  const accepts = compile(document.paths["/api/tools/payout_send"].post.requestBody);
  expect(accepts({ vendor: "Glaze Works", amount: "5.00" })).toBe(true);
  expect(accepts({ vendor: "Glaze Works", amount: "5.00", amout: "5.00" })).toBe(false);
  expect(accepts({ vendor: "Glaze Works" })).toBe(false);
  expect(accepts({ vendor: "Glaze Works", amount: [] })).toBe(false);
});

test("real replies fit what it says of them", async () => {
  const { api, document, compile } = await described();
  async function checked(path, body) {
    const reply = await api(path, { body });
    const { responses } = document.paths[path][body ? "post" : "get"];
    const fits = compile(responses[reply.status] ?? responses.default);
    expect(fits(reply.body) || fits.errors, path).toBe(true);
    expect(fits({}), `${path} is described at all`).toBe(false);
    return reply.body;
  }
  const { pending_actions } = await checked("/api/chat", {
    message: "Invoice Acme Corp $1,250 due in 30 days",
  });
  await checked("/api/confirm", { action_id: pending_actions[0].action_id });
  await checked("/api/confirm", { action_id: pending_actions[0].action_id });
  await checked("/api/tools/refund_payment", { customer: "John" });
  await checked("/api/tools/payout_send", { vendor: "Nobody", amount: "5" });
  for (const path of ["/api/actions", "/api/session", "/api/health", "/api/keys"]) await checked(path);
  await checked("/api/keys", { name: "Ana", role: "owner" });
});
