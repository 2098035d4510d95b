import { z } from "zod";
import { VERSION } from "../system/version";
import { TOOLS } from "../tools/registry";
import { errorReply } from "./replies";
import type { Route } from "./route";

type Schema = z.core.JSONSchema.BaseSchema;

const TOOL_PATH = "/api/tools/{name}";

/** An OpenAPI 3.1 description, from the same schemas that check the requests. */
export function describeRoutes(routes: Route[], url: string) {
  const named: Record<string, unknown> = {};
  const paths: Record<string, Record<string, object>> = {};

  /** Schemas with an id move to the document's components. */
  function schemaOf(type: z.ZodType, io: "input" | "output"): Schema {
    const json = z.toJSONSchema(z.object({ root: type }), {
      io,
      unrepresentable: "any",
      override: allowNewFields(io),
    });
    const { properties, $defs } = JSON.parse(
      JSON.stringify(json).replaceAll('"#/$defs/', '"#/components/schemas/'),
    );
    Object.assign(named, $defs);
    return properties.root;
  }

  for (const route of routes.flatMap(withEachTool)) {
    const path = route.path.replace("*", "");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route, schemaOf) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "PayPilot", version: VERSION, license: { name: "MIT", identifier: "MIT" } },
    servers: [{ url }],
    security: [{ bearer: [] }, { header: [] }],
    paths,
    components: {
      schemas: named,
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        header: { type: "apiKey", in: "header", name: "X-API-Key" },
      },
    },
  };
}

/** Each tool also gets a path of its own, which can say what its arguments are. */
function withEachTool(route: Route): Route[] {
  if (route.path !== TOOL_PATH) return [route];
  const tools = TOOLS.map(({ name, description, effect, input }) => ({
    ...route,
    path: TOOL_PATH.replace("{name}", name),
    role: effect === "reads" ? "viewer" : "agent",
    summary: description,
    body: input,
  }));
  return [route, ...(tools as Route[])];
}

function describeRoute(route: Route, schemaOf: (type: z.ZodType, io: "input" | "output") => Schema) {
  const {
    method,
    path,
    role,
    summary,
    query,
    body,
    reply,
    statuses = {},
    produces = "application/json",
  } = route;
  const content = (type: z.ZodType) => ({ "application/json": { schema: schemaOf(type, "output") } });
  const failure = (description: string) => ({ description, content: content(errorReply) });
  const success = (description: string) => ({
    description,
    content: reply ? content(reply) : { [produces]: {} },
  });
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
  const inPath = [...path.matchAll(/\{(\w+)/g)].map(([, name]) => name);
  return {
    operationId: `${method.toLowerCase()}${path.replace(/^\/api|\W+$/g, "").replace(/\W+/g, "_")}`,
    summary,
    description: role === "anyone" ? "Needs no key." : `Needs the ${role} role, or a higher one.`,
    ...(role === "anyone" && { security: [] }),
    parameters: [
      ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    ...(body && {
      requestBody: { required: true, content: { "application/json": { schema: schemaOf(body, "input") } } },
    }),
    ...(route.consumes && { requestBody: { required: true, content: { [route.consumes]: {} } } }),
    responses: {
      ...(!statuses[201] && { 200: success("Success.") }),
      ...(role !== "anyone" && {
        401: failure("The key is missing or wrong."),
        403: failure("The key's role may not."),
      }),
      ...Object.fromEntries(
        Object.entries(statuses).map(([status, meaning]) => [
          status,
          (Number(status) < 400 ? success : failure)(meaning),
        ]),
      ),
      default: failure("Any other failure."),
    },
  };
}

/** A later release may add fields to a reply, and a generated client must go on accepting it. */
function allowNewFields(io: "input" | "output") {
  return ({ jsonSchema }: { jsonSchema: Schema }) => {
    if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  };
}
