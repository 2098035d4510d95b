import { useSession } from "../data/session";
import { Dialog } from "../ui/dialog";

const EXAMPLE_SETTINGS = `PAYPILOT_MODEL_BASE_URL=http://127.0.0.1:11434/v1
PAYPILOT_MODEL_ID=qwen3:8b
# Only if the endpoint asks for one:
PAYPILOT_MODEL_API_KEY=`;

/** Says what answers in the chat, and how to connect a model. */
export function ModelDialog({ onClose }: { onClose(): void }) {
  const { model, visit } = useSession();
  const standing = {
    model: `${model.id} answers in the chat. It only proposes: your policy and a person's Confirm release the money.`,
    interpreter:
      "A built-in command interpreter answers in this demo. It is not an AI model: it knows a fixed set of phrasings, and calls the same tools under the same policy.",
    none: "No model is connected, so the chat is off. Approvals, the other pages and MCP work without one.",
  }[model.kind];

  return (
    <Dialog title={model.kind === "model" ? "The model" : "Connect a model"} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <p>{standing}</p>
        {visit?.model_messages_left !== undefined && (
          <p>
            This demo's model answers a limited number of messages, and then the interpreter does. You have{" "}
            {visit.model_messages_left} left.
          </p>
        )}
        <p className="text-muted">
          Any OpenAI-compatible endpoint whose model can call tools will do, such as Ollama, llama.cpp, LM
          Studio, Groq or OpenAI. Stop the server and run{" "}
          <code className="font-mono text-ink text-xs">paypilot setup</code>, or name it in .env and restart.
          For Ollama:
        </p>
        <pre className="whitespace-pre-wrap break-all rounded-lg border bg-subtle p-3 font-mono text-xs leading-5">
          {EXAMPLE_SETTINGS}
        </pre>
        <p className="text-muted">
          <code className="font-mono text-ink text-xs">paypilot doctor</code> checks that it can call tools.
        </p>
      </div>
    </Dialog>
  );
}
