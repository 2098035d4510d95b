import { expect, test } from "vitest";
import { testServer } from "../support/server";

test("a field's fault is told in plain words, by routes, tools and the policy", async () => {
  const { api } = await testServer();
  const told = async (path, body, method) => (await api(path, { body, method })).body.error.message;
  expect(await told("/api/audit?text=+")).toBe('The request is not valid. "text" is empty.');
  expect(await told("/api/audit?before=0")).toContain('"before" must be above 0');
  expect(await told("/api/disputes?status=x")).toContain('"status" must be one of open, all');
  expect(await told("/api/keys", [])).toContain("It must be an object");
  expect(await told("/api/tools/payment_search", { text: "x".repeat(5000), page: 1.5 })).toMatch(
    /"text" must have at most \d+ characters; "page" must be a whole number\.$/,
  );
  const vendors = [{ name: 7, email: "a@b.example" }];
  expect(await told("/api/policy", { version: 1, vendors }, "PUT")).toContain("vendors.0.name: must be text");
});
