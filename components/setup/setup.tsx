import { useEffect, useState } from "react";
import type { Answers, PayPalCheck, SetupState } from "@/lib/setup/types";
import { type ApiError, api, toApiError } from "../data/api";
import { LogoMark } from "../shell/logo";
import { Doorstep } from "../shell/sign-in";
import { cx } from "../ui/cx";
import { GoLiveStep, SaveStep } from "./last-steps";
import { ModelStep } from "./model-step";
import { PayPalStep } from "./paypal-step";
import { ShopStep, withLimits } from "./shop-step";

/** What `paypilot setup` shows at every address. `code` is from its link, where that was just opened. */
export default function Setup({ code }: { code?: string }) {
  const [state, setState] = useState<SetupState>();
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    async function enter() {
      if (code) await api("/api/setup/session", { body: { code } });
      setState(await api<SetupState>("/api/setup"));
    }
    enter().catch((thrown) => setError(toApiError(thrown)));
  }, [code]);

  if (state) return <Steps state={state} />;
  if (!error) return <title>Set up PayPilot</title>;
  return (
    <Doorstep title="Set up PayPilot">
      <p role="alert" className="text-muted">
        {error.message}
      </p>
    </Doorstep>
  );
}

function Steps({ state }: { state: SetupState }) {
  const [typed, setTyped] = useState(state.answers);
  const [account, setAccount] = useState<PayPalCheck>();
  const [place, setPlace] = useState(0);
  const names = ["PayPal", "Model", "Shop", ...(typed.paypal === "live" ? ["Go live"] : []), "Save"];
  const step = names[place];
  const props = {
    state,
    answers: withLimits(typed, account?.limits),
    // Consent to go live is for the settings as they then stood.
    change: (changed: Answers) => setTyped((before) => ({ ...before, go_live: undefined, ...changed })),
    onBack: place > 0 ? () => setPlace(place - 1) : undefined,
    onNext: () => setPlace((now) => (now === place ? place + 1 : now)),
  };

  return (
    <main className="flex min-h-dvh justify-center bg-canvas p-4 sm:py-12">
      <title>Set up PayPilot</title>
      <div className="flex h-fit w-full max-w-xl flex-col gap-5 rounded-2xl border bg-surface p-5 shadow-float sm:p-8">
        <div className="flex items-center gap-3">
          <LogoMark className="size-8" />
          <h1 className="font-semibold text-xl tracking-tight">Set up PayPilot</h1>
        </div>
        <ol aria-label="Steps" className="flex gap-1.5">
          {names.map((name, index) => (
            <li
              key={name}
              aria-current={index === place ? "step" : undefined}
              className={cx(
                "flex-1 border-t-3 pt-1.5 text-xs",
                index <= place && "border-accent",
                index === place ? "font-medium text-ink" : "text-faint",
              )}
            >
              {name}
            </li>
          ))}
        </ol>
        {step === "PayPal" && <PayPalStep {...props} onChecked={setAccount} />}
        {step === "Model" && <ModelStep {...props} />}
        {step === "Shop" && <ShopStep {...props} />}
        {step === "Go live" && <GoLiveStep {...props} />}
        {step === "Save" && <SaveStep {...props} />}
      </div>
    </main>
  );
}
