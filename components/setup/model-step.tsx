import { RotateCw } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { LocalModels, ModelCheck } from "@/lib/setup/types";
import { api } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Choices } from "../ui/choices";
import { Input, Select } from "../ui/field";
import { Notice } from "../ui/notice";
import { binder, Findings, faultsOf, Step, type StepProps } from "./step";
import { useCheck } from "./use-check";

const PROVIDERS = [
  {
    value: "https://api.openai.com/v1",
    title: "OpenAI",
    note: "With a key from platform.openai.com.",
    model: "gpt-4.1-mini",
  },
  {
    value: "https://api.groq.com/openai/v1",
    title: "Groq",
    note: "With a key from console.groq.com.",
    model: "openai/gpt-oss-120b",
  },
];

const OTHER = {
  value: "other",
  title: "Another endpoint",
  note: "Any that is OpenAI-compatible and can call tools.",
};
const NONE = {
  value: "none",
  title: "None for now",
  note: "The chat stays off. The other pages and MCP need no model.",
};

export function ModelStep(props: StepProps) {
  const { state, answers, change, onBack, onNext } = props;
  const { model_url, model_id, model_key } = answers;
  const [servers, setServers] = useState<LocalModels["servers"]>();
  const looking = useSubmit(async () =>
    setServers((await api<LocalModels>("/api/setup/local-models")).servers),
  );
  const look = useEffectEvent(looking.submit);
  useEffect(() => void look(), []);

  const local = (servers ?? []).map(({ name, url, models }) => ({
    value: url,
    title: name,
    note: `Running on this machine, with ${models.length === 1 ? "1 model" : `${models.length} models`}.`,
    model: models[0],
  }));
  const known = [...local, ...PROVIDERS];
  const [typing, setTyping] = useState(false);
  const source = typing
    ? "other"
    : !model_url
      ? "none"
      : (known.find(({ value }) => value === model_url)?.value ?? "other");
  const models = servers?.find(({ url }) => url === source)?.models;

  function choose(value: string) {
    const chosen = known.find((option) => option.value === value);
    const stored = chosen
      ? value === state.answers.model_url
      : value === "other" && !known.some((option) => option.value === state.answers.model_url);
    setTyping(value === "other");
    // One provider's key must not be sent to another.
    change({
      model_url: stored ? state.answers.model_url : chosen?.value,
      model_id: stored ? state.answers.model_id : chosen?.model,
      model_key: undefined,
    });
  }

  const { check, busy, error, reply } = useCheck<ModelCheck>(
    "/api/setup/model",
    { model_url, model_id, model_key },
    () => source === "none" && onNext(),
  );
  const bind = binder(props, faultsOf(error));
  const works = reply?.finding.level === "ok";
  const kept = state.stored.includes("model_key") && model_url === state.answers.model_url;

  return (
    <Step
      title="Choose a model"
      intro="It only proposes: it cannot release money. It reads your messages, and customers' names and amounts."
      verb={works || source === "none" ? "Continue" : "Try a tool call"}
      busy={busy}
      error={error ?? looking.error}
      fields={
        source === "none" ? [] : source === "other" ? ["model_url", "model_id", "model_key"] : ["model_id"]
      }
      otherButton={reply?.finding.level === "fail" && <Button onClick={onNext}>Keep it anyway</Button>}
      onBack={onBack}
      onSubmit={works ? onNext : check}
    >
      <Choices
        key={local.length}
        label="Where it runs"
        name="source"
        options={[...known, OTHER, NONE]}
        initial={source}
        onChange={choose}
      />
      {local.length === 0 && (
        <Notice
          action={
            <Button size="sm" icon={RotateCw} busy={looking.busy} onClick={() => looking.submit()}>
              Look again
            </Button>
          }
        >
          {servers
            ? "No Ollama, LM Studio or llama.cpp is running on this machine."
            : "Looking for a model on this machine…"}
        </Notice>
      )}
      {source === "other" && (
        <Input
          label="Address"
          hint="It usually ends in /v1."
          {...bind("model_url")}
          onFocus={() => setTyping(true)}
        />
      )}
      {models?.length ? (
        <Select label="Model" hint="Give it a context of at least 16,000 tokens." {...bind("model_id")}>
          {[...new Set([...models, model_id ?? ""])].map((id) => (
            <option key={id}>{id}</option>
          ))}
        </Select>
      ) : (
        source !== "none" && (
          <Input label="Model" hint={models && "Download or load one there first."} {...bind("model_id")} />
        )
      )}
      {source !== "none" && !models && (
        <Input
          label="API key"
          type="password"
          autoComplete="new-password"
          hint={
            kept
              ? "One is stored. Leave this empty to keep it."
              : source === "other" && "Only if it asks for one."
          }
          {...bind("model_key")}
        />
      )}
      {busy && source !== "none" && (
        <p className="text-muted text-sm">Waiting for the model. A local one can take minutes to load.</p>
      )}
      <Findings findings={reply && source !== "none" ? [reply.finding] : []} />
      {works && (
        <Notice
          title={`A request costs roughly ${(2 * reply.tokens_per_call).toLocaleString("en-US")} tokens`}
        >
          It usually takes two calls, and each sends about {reply.tokens_per_call.toLocaleString("en-US")}{" "}
          tokens of instructions and tools, as well as the conversation. This is an estimate: the chat shows
          what each request used.
        </Notice>
      )}
    </Step>
  );
}
