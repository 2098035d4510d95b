import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { SECOND_MS } from "../shared/time";
import { networkFetch } from "../system/network";
import type { LocalModels, ModelServer } from "./types";

export const USUAL_MODEL_SERVERS: ModelServer[] = [
  { name: "Ollama", url: "http://127.0.0.1:11434/v1" },
  { name: "LM Studio", url: "http://127.0.0.1:1234/v1" },
  { name: "llama.cpp", url: "http://127.0.0.1:8080/v1" },
];

const PATIENCE_MS = 2 * SECOND_MS;

// Ollama gives null while it has no model.
const modelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

/** Those of `candidates` that answer as a model server does, with the models that could chat. */
export async function findLocalModels(candidates: ModelServer[]): Promise<LocalModels> {
  const found = await Promise.all(candidates.map((server) => withModels(server).catch(() => [])));
  return { servers: found.flat() };
}

async function withModels(server: ModelServer): Promise<LocalModels["servers"]> {
  const giveUp = new AbortController();
  const request = new Request(`${server.url}/models`, { signal: giveUp.signal });
  const reading = networkFetch(request).then((response) => response.json());
  // Whatever else has that port may never answer.
  const { data } = modelList.parse(
    await Promise.race([reading, sleep(PATIENCE_MS, undefined, { ref: false })]).finally(() =>
      giveUp.abort(),
    ),
  );
  return [{ ...server, models: (data ?? []).map(({ id }) => id).filter((id) => !/embed/i.test(id)) }];
}
