export type Detail = {
  issue: string;
  description?: string;
  field?: string;
  location?: string;
  link?: { href: string; rel: string; method: string }[];
};

const BY_STATUS: Record<number, [name: string, message: string]> = {
  400: ["INVALID_REQUEST", "Request is not well-formed, syntactically incorrect, or violates schema."],
  401: ["AUTHENTICATION_FAILURE", "Authentication failed."],
  403: ["NOT_AUTHORIZED", "Authorization failed due to insufficient permissions."],
  404: ["RESOURCE_NOT_FOUND", "The specified resource does not exist."],
  405: ["METHOD_NOT_SUPPORTED", "The server does not implement the requested HTTP method."],
  409: ["RESOURCE_CONFLICT", "The server has detected a conflict while processing this request."],
  422: [
    "UNPROCESSABLE_ENTITY",
    "The requested action could not be performed, semantically incorrect, or failed business validation.",
  ],
  429: ["RATE_LIMIT_REACHED", "Too many requests. Blocked due to rate limiting."],
  500: ["INTERNAL_SERVER_ERROR", "An internal server error occurred."],
  503: ["SERVICE_UNAVAILABLE", "Service Unavailable."],
};

/** PayPal saying no. It is thrown before anything has changed. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: Record<string, unknown>;
  /** In words that a buyer can be shown. */
  readonly reason?: string;

  /** `shape` adds to, or overrides, the usual `{ name, message, details }`. */
  constructor(status: number, details: Detail[] = [], shape: Record<string, unknown> = {}) {
    const [name, message] = BY_STATUS[status] ?? BY_STATUS[status < 500 ? 400 : 500] ?? [];
    const body = "error" in shape ? shape : { name, message, details: details[0] && details, ...shape };
    super(details[0] ? `${details[0].issue}: ${details[0].description ?? message}` : String(body.message));
    this.name = "Refusal";
    this.status = status;
    this.body = body;
    this.reason = details[0]?.description ?? message;
  }
}

export function unprocessable(issue: string, description: string, field?: string): Refusal {
  return new Refusal(422, [{ issue, description, field }]);
}

export function invalid(field: string, description: string, issue = "INVALID_PARAMETER_VALUE"): Refusal {
  return new Refusal(400, [
    { issue, description, field, location: field.startsWith("/") ? "body" : "query" },
  ]);
}

export function notFound(): Refusal {
  const description = "No resource has this id.";
  return new Refusal(404, [{ issue: "INVALID_RESOURCE_ID", description, location: "path" }]);
}

/** The record with this id. An id such as "constructor" finds nothing. */
export function find<T>(records: Record<string, T>, id: string): T {
  const record = Object.hasOwn(records, id) ? records[id] : undefined;
  if (!record) throw notFound();
  return record;
}
