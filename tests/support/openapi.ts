import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";

const FOLDER =
  process.env.PAYPAL_OPENAPI_DIR ?? fileURLToPath(new URL("../../../shared/paypal-openapi", import.meta.url));

/** Use with `describe.skipIf(!hasSpecs)`. */
export const hasSpecs = existsSync(FOLDER);
if (!hasSpecs) {
  console.warn(
    "Skipping the checks against PayPal's OpenAPI files. To run them, set PAYPAL_OPENAPI_DIR to the openapi folder of paypal/paypal-rest-api-specifications.",
  );
}

/** Calls that PayPal has and these files lack. */
const UNDESCRIBED = [
  /^POST \/v1\/oauth2\/token$/,
  /^GET \/v1\/billing\/subscriptions$/,
  /^\w+ \/v1\/checkout\/payment-resources/,
  /^\w+ \/v1\/shipping\//,
];

/** Where the files disagree with what PayPal is known to do. Each pattern matches "CALL: fault". */
const KNOWN_ERRORS: { pattern: RegExp; truth: string }[] = [
  {
    pattern: /orders\/\{id\}\/track: \/ must have required property '(transaction_id|status)'/,
    truth: "Tracking an order needs only capture_id, as PayPal's server SDKs document.",
  },
  {
    pattern: /orders\/\{id\}\/track: \/carrier must be equal to one/,
    truth: "The list of carriers lacks OTHER, which its own description says to use.",
  },
  {
    pattern: /disputes\/\{id\}\/(send-message|accept-claim): no body is described/,
    truth: "Both take JSON. The files give a schema only for an attached document.",
  },
  {
    pattern:
      /POST \/v2\/invoicing\/invoices: \/( must have required property 'detail'|(href|rel|method) is unknown)/,
    truth:
      "Unless a representation is preferred, the reply is a bare link. Requests are held to `detail` by the simulator.",
  },
  {
    pattern: /invoices\/\{invoice_id\}\/send: \/(href|rel|method) is unknown/,
    truth: "Recorded replies give one bare link, with 202 as with 200.",
  },
  {
    pattern: /\/refunds\/transactions\/\d+\/recipient_transaction_id is unknown/,
    truth: "Recorded invoices give an offline refund's id under this name.",
  },
  {
    pattern: /payouts.*\/errors must have required property 'debug_id'/,
    truth: "Recorded replies give a payout item's error no debug_id.",
  },
  {
    pattern: /^GET .*: \/(transaction_details|items) must NOT have fewer than 1 items/,
    truth: "A search that finds nothing gives an empty list.",
  },
  {
    pattern: /transaction_info\/(paypal_reference_id|transaction_note) must match pattern/,
    truth: "The patterns leave no room for a subscription's id (I-…) or for a note with an address in it.",
  },
];

const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, unicodeRegExp: false });
// One pattern is written for Java, with its flag inside it.
const regExp = (pattern: string) =>
  new RegExp(pattern.replace("(?i)", ""), pattern.includes("(?i)") ? "i" : "");
const queryAjv = new Ajv({ strict: false, validateFormats: false, coerceTypes: true, code: { regExp } });

const operations = (hasSpecs ? readdirSync(FOLDER) : [])
  .filter((file) => file.endsWith(".json"))
  .flatMap((file) => {
    const spec = JSON.parse(readFileSync(`${FOLDER}/${file}`, "utf8"));
    ajv.addSchema({ paths: spec.paths, components: spec.components }, file, undefined, false);
    return Object.entries(spec.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        spec,
        operation,
        name: `${method.toUpperCase()} ${path}`,
        pattern: new RegExp(`^${method.toUpperCase()} ${path.replace(/\{\w+\}/g, "[^/]+")}$`),
        pointer: `${file}#/paths/${encodeURIComponent(path.replaceAll("/", "~1"))}/${method}`,
      })),
    );
  });

const resolve = (spec, node) =>
  node?.$ref
    ? resolve(
        spec,
        node.$ref
          .split("/")
          .slice(1)
          .reduce((part, key) => part[key], spec),
      )
    : node;

/** A schema and all that it is composed of. */
function partsOf(spec, node) {
  const schema = resolve(spec, node);
  if (!schema) return [];
  const nested = [schema.allOf, schema.oneOf, schema.anyOf].flatMap((list) => list ?? []);
  return [schema, ...nested.flatMap((each) => partsOf(spec, each))];
}

/** The schemas allow any extra field, so validation alone would pass a misspelt one. */
function unknownFields(spec, schemas, value, path = ""): string[] {
  const parts = schemas.flatMap((schema) => partsOf(spec, schema));
  if (Array.isArray(value)) {
    const items = parts.map((part) => part.items);
    return value.flatMap((item, index) => unknownFields(spec, items, item, `${path}/${index}`));
  }
  if (typeof value !== "object" || value === null) return [];
  if (!parts.some((part) => Object.keys(part.properties ?? {}).length > 0)) return [];
  return Object.entries(value).flatMap(([key, field]) => {
    const described = parts.flatMap((part) => part.properties?.[key] ?? []);
    return described[0]
      ? unknownFields(spec, described, field, `${path}/${key}`)
      : `${path}/${key} is unknown`;
  });
}

function bodyFaults({ spec, pointer }, place: string, holder, body): string[] {
  const schema = holder?.content?.["application/json"]?.schema;
  if (!schema) return body === undefined || Object.keys(body).length === 0 ? [] : ["no body is described"];
  const validate = ajv.getSchema(`${pointer}/${place}/content/application~1json/schema`);
  const errors = validate(body) ? [] : validate.errors;
  const invalid = errors.map(({ instancePath, message }) => `${instancePath || "/"} ${message}`);
  return [...invalid, ...unknownFields(spec, [schema], body)];
}

function queryFaults({ spec, operation }, query: URLSearchParams): string[] {
  const described = (operation.parameters ?? [])
    .map((each) => resolve(spec, each))
    .filter((each) => each.in === "query");
  const missing = described.filter(({ name, required }) => required && !query.has(name));
  const wrong = [...query].flatMap(([name, value]) => {
    const schema = described.find((each) => each.name === name)?.schema;
    if (!schema) return `?${name} is unknown`;
    return queryAjv.validate(schema, value) ? [] : `?${name} ${queryAjv.errors[0].message}`;
  });
  return [...missing.map(({ name }) => `?${name} is missing`), ...wrong];
}

async function check({ method, url }: Request, faultsOf): Promise<string[]> {
  const call = `${method} ${new URL(url).pathname}`;
  if (UNDESCRIBED.some((pattern) => pattern.test(call))) return [];
  const found = operations.find(({ pattern }) => pattern.test(call));
  if (!found) return [`${call}: no such operation`];
  const faults = (await faultsOf(found)).map((fault) => `${found.name}: ${fault}`);
  return [...new Set<string>(faults)].filter(
    (fault) => !KNOWN_ERRORS.some(({ pattern }) => pattern.test(fault)),
  );
}

async function jsonOf(message: Request | Response) {
  const text = await message.clone().text();
  return text ? JSON.parse(text) : undefined;
}

/** How a request departs from PayPal's description of it. Its body is left unread. A multipart body is not checked. */
export function checkRequest(request: Request): Promise<string[]> {
  return check(request, async (found) => {
    const requestBody = resolve(found.spec, found.operation.requestBody);
    const query = queryFaults(found, new URL(request.url).searchParams);
    if (request.headers.get("content-type")?.startsWith("multipart/")) {
      return requestBody?.content?.["multipart/form-data"]
        ? query
        : [...query, "the body may not be multipart"];
    }
    const body = await jsonOf(request);
    if (body === undefined) return requestBody?.required ? [...query, "the body is missing"] : query;
    return [...query, ...bodyFaults(found, "requestBody", requestBody, body)];
  });
}

/** The same for a successful reply. */
export function checkReply(request: Request, response: Response): Promise<string[]> {
  return check(request, async (found) => {
    const { status } = response;
    const described = found.operation.responses[status];
    if (!described) return [`status ${status} is not described`];
    return bodyFaults(found, `responses/${status}`, described, await jsonOf(response));
  });
}
