import OpenAI, { APIError, type ClientOptions } from "openai";
import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import type { ResponseCreateParamsStreaming } from "openai/resources/responses/responses";
import { MINUTE_MS, SECOND_MS } from "../../shared/time";
import { networkFetch } from "../../system/network";
import { brokenReply, ModelFailure, refusal } from "./failure";
import { isObject, type JsonObject, parseJson } from "./json";

export type EndpointSettings = {
  baseUrl: string;
  apiKey?: string;
  /** How long the endpoint may say nothing. */
  silenceMs?: number;
};

// A model on a CPU can take minutes over its first prompt.
const SILENCE_MS = 4 * MINUTE_MS;

/** Sends one request and yields its chunks. It fails only with a ModelFailure or the signal's reason. */
export async function* exchange(
  endpoint: EndpointSettings,
  api: "chat" | "responses",
  body: JsonObject,
  signal?: AbortSignal,
) {
  signal?.throwIfAborted();
  const silenceMs = endpoint.silenceMs ?? SILENCE_MS;
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  const silence = setTimeout(hangUp, silenceMs);
  signal?.addEventListener("abort", hangUp);
  const withoutKey = (text: string) =>
    endpoint.apiKey ? text.replaceAll(endpoint.apiKey, "[hidden]") : text;
  let refused: ModelFailure | undefined;
  let answered = false;
  let ended = false;
  // Held until the end, because a Request that has been collected no longer passes on an abort.
  let request: Request | undefined;

  // The client drops an error body that has no top-level `error`, so errors are read here.
  const client = openClient(endpoint, async (url, init) => {
    request = new Request(url, init);
    const response = await networkFetch(request);
    if (response.ok) return response;
    refused = refusal(
      response.status,
      withoutKey(await response.text()),
      response.headers.get("retry-after"),
    );
    return new Response(null, { status: 400 });
  });

  try {
    const params = { ...body, stream: true };
    const options = { signal: connection.signal };
    const { data, response } = await (api === "responses"
      ? client.responses.create(params as ResponseCreateParamsStreaming, options)
      : client.chat.completions.create(params as ChatCompletionCreateParamsStreaming, options)
    ).withResponse();
    answered = true;
    const type = response.headers.get("content-type") ?? "";
    if (/html/.test(type)) throw refusal(response.status, "a web page");
    if (/json/.test(type) && !/ndjson/.test(type)) yield parseJson(withoutKey(await response.text()));
    else {
      for await (const chunk of data) {
        silence.refresh();
        // An error inside a stream may quote the key too.
        const failed =
          isObject(chunk) && "type" in chunk && (chunk.type === "error" || chunk.type === "response.failed");
        yield failed ? parseJson(withoutKey(JSON.stringify(chunk))) : chunk;
      }
    }
    // An aborted stream ends as quietly as a whole one.
    connection.signal.throwIfAborted();
    ended = true;
  } catch (error) {
    signal?.throwIfAborted();
    const { host } = new URL(endpoint.baseUrl);
    if (connection.signal.aborted) {
      const seconds = Math.ceil(silenceMs / SECOND_MS);
      throw new ModelFailure(
        "model_timeout",
        `The model at ${host} said nothing for ${seconds} s. Try again.`,
        "none",
      );
    }
    if (refused || error instanceof ModelFailure) throw refused ?? error;
    if (!answered) {
      const advice = "Check that it is running, and that PAYPILOT_MODEL_BASE_URL is right.";
      throw new ModelFailure(
        "model_unavailable",
        `The model at ${host} cannot be reached. ${advice}`,
        "retry",
      );
    }
    throw error instanceof APIError
      ? refusal(undefined, withoutKey(JSON.stringify(error.error)))
      : brokenReply("broke off");
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", hangUp);
    if (!ended) hangUp();
  }
}

/** Every credential is given, so that none is taken from OPENAI_* and sent to another company's endpoint. */
function openClient({ baseUrl, apiKey }: EndpointSettings, fetch: ClientOptions["fetch"]): OpenAI {
  return new OpenAI({
    baseURL: baseUrl,
    apiKey: apiKey || "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: apiKey ? {} : { authorization: null },
    maxRetries: 0,
    logLevel: "off",
    fetch,
  });
}
