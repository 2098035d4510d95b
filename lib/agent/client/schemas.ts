import { isObject, type JsonObject, parseJson } from "./json";

const KEPT = [
  "type",
  "description",
  "enum",
  "required",
  "minimum",
  "maximum",
  "minItems",
  "maxItems",
  "default",
];
// A schema that refers to itself is cut off here.
const MAX_DEPTH = 12;

/** The part of JSON Schema that every endpoint takes. The tool itself still checks its arguments in full. */
export function plainSchema(schema: JsonObject, root = schema, depth = 0): JsonObject {
  const inner = (child: unknown) =>
    isObject(child) && depth < MAX_DEPTH ? plainSchema(child, root, depth + 1) : {};
  const plain: JsonObject = typeof schema.$ref === "string" ? inner(lookUp(root, schema.$ref)) : {};
  for (const key of KEPT) if (key in schema) plain[key] = schema[key];
  if ("const" in schema) plain.enum = [schema.const];
  if (Array.isArray(schema.type)) plain.type = schema.type.find((type) => type !== "null");
  if (schema.items) plain.items = inner(schema.items);
  if (isObject(schema.properties)) {
    const properties = Object.entries(schema.properties);
    plain.properties = Object.fromEntries(properties.map(([name, child]) => [name, inner(child)]));
  }
  const choices = schema.anyOf ?? schema.oneOf;
  if (!Array.isArray(choices)) return plain;
  const anyOf = choices.map(inner).filter((choice) => choice.type !== "null");
  return anyOf.length === 1 ? { ...anyOf[0], ...plain } : { ...plain, anyOf };
}

function lookUp(root: JsonObject, pointer: string): unknown {
  const steps = pointer.split("/").slice(1);
  return steps.reduce<unknown>(
    (node, step) => (node instanceof Object ? Reflect.get(node, step) : node),
    root,
  );
}

/** Undoes a second JSON encoding, only where the schema expects an object or an array. */
export function decodeNested(value: unknown, schema: unknown): unknown {
  if (!isObject(schema)) return value;
  const decoded = typeof value === "string" ? parseJson(value) : value;
  if (schema.type === "array" && Array.isArray(decoded))
    return decoded.map((item) => decodeNested(item, schema.items));
  if (schema.type !== "object" || !isObject(decoded)) return value;
  const properties = isObject(schema.properties) ? schema.properties : {};
  return Object.fromEntries(
    Object.entries(decoded).map(([name, item]) => [name, decodeNested(item, properties[name])]),
  );
}
