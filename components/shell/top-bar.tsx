import { Cpu, Terminal, WifiOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SessionReply } from "@/lib/http/replies";
import { useConnected } from "../data/live";
import { useSession } from "../data/session";
import { Badge, type Tone } from "../ui/badge";
import { LogoMark } from "./logo";
import { ModelDialog } from "./model-dialog";

const MODES: Record<SessionReply["mode"], { label: string; tone: Tone; meaning: string }> = {
  simulator: { label: "Simulator", tone: "accent", meaning: "PayPal is simulated. No real money moves." },
  sandbox: { label: "Sandbox", tone: "warn", meaning: "PayPal's test account. No real money moves." },
  live: { label: "Live", tone: "good", meaning: "Your PayPal account. Real money moves." },
};

/** Always in sight: whose money this is, and what answers. */
export function TopBar({ children }: { children?: ReactNode }) {
  const { mode, model } = useSession();
  const connected = useConnected();
  const [explaining, setExplaining] = useState(false);
  const { label, tone, meaning } = MODES[mode];
  const ModelIcon = model.kind === "interpreter" ? Terminal : Cpu;
  const answerer = { model: model.id, interpreter: "Interpreter, not AI", none: "No model" }[model.kind];

  return (
    <header className="sticky top-0 z-20 flex h-(--top-bar) shrink-0 items-center gap-2.5 border-b bg-surface pr-2 pl-4 sm:pr-5.5 sm:pl-8">
      <LogoMark className="size-6 lg:hidden" />
      <Badge tone={tone}>
        <span className="mx-0.5 size-1.5 rounded-full bg-current" />
        {label}
      </Badge>
      <p className="text-faint text-sm max-md:hidden">{meaning}</p>
      <div role="status" className="ml-auto flex">
        {!connected && (
          <Badge tone="warn" icon={WifiOff}>
            Reconnecting
          </Badge>
        )}
      </div>
      <button
        type="button"
        onClick={() => setExplaining(true)}
        className="flex h-8 min-w-0 items-center gap-1.5 rounded-lg px-2.5 text-muted text-sm hover:bg-hover hover:text-ink"
      >
        <ModelIcon className="size-3.5 shrink-0" />
        <span className="truncate">{answerer}</span>
      </button>
      {children}
      {explaining && <ModelDialog onClose={() => setExplaining(false)} />}
    </header>
  );
}
