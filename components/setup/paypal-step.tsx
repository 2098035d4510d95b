import type { PayPalCheck } from "@/lib/setup/types";
import { Button } from "../ui/button";
import { Choices } from "../ui/choices";
import { Input } from "../ui/field";
import { binder, Findings, faultsOf, Step, type StepProps } from "./step";
import { useCheck } from "./use-check";

export const ACCOUNTS = [
  {
    value: "simulator",
    title: "Simulator",
    note: "A sample shop inside PayPilot. It needs no PayPal account.",
  },
  { value: "sandbox", title: "Sandbox", note: "PayPal's own test account. No real money moves." },
  { value: "live", title: "Live", note: "Your real account. Going live is a step of its own, at the end." },
];

type Props = StepProps & { onChecked(check: PayPalCheck): void };

export function PayPalStep({ onChecked, ...props }: Props) {
  const { state, answers, change, onNext } = props;
  const { paypal = "sandbox", client_id, client_secret, stand_in } = answers;
  const simulated = paypal === "simulator";
  const { check, busy, error, reply } = useCheck<PayPalCheck>(
    "/api/setup/paypal",
    { paypal, client_id, client_secret, stand_in },
    (found) => {
      onChecked(found);
      if (simulated) onNext();
    },
  );
  const faults = faultsOf(error);
  const bind = binder(props, faults);
  const accepted = reply?.findings.some(({ subject, level }) => subject === "PayPal" && level === "ok");
  const lacking = reply?.findings.some(({ level }) => level !== "ok");
  const kept =
    state.stored.includes("client_secret") &&
    client_id === state.answers.client_id &&
    stand_in === state.answers.stand_in;

  return (
    <Step
      title="Connect PayPal"
      intro="The check only reads from PayPal. Nothing is saved until the last step."
      verb={accepted || simulated ? "Continue" : "Check"}
      busy={busy}
      error={error}
      fields={simulated ? [] : ["client_id", "client_secret", "stand_in"]}
      otherButton={accepted && lacking && <Button onClick={() => check()}>Check again</Button>}
      onSubmit={accepted ? onNext : check}
    >
      <Choices
        label="Account"
        name="paypal"
        options={ACCOUNTS}
        initial={paypal}
        onChange={(value) => change({ paypal: value })}
      />
      {!simulated && (
        <>
          <ol className="list-decimal space-y-1 rounded-lg bg-subtle py-3 pr-3 pl-8 text-muted text-sm">
            <li>
              Open{" "}
              <a
                className="link"
                target="_blank"
                rel="noreferrer"
                href={`https://developer.paypal.com/dashboard/applications/${paypal}`}
              >
                Apps &amp; Credentials
              </a>{" "}
              in PayPal's developer dashboard, and choose {paypal === "live" ? "Live" : "Sandbox"}.
            </li>
            <li>
              Create an app for your business account, and tick Invoicing and the other features you want.
            </li>
            <li>Copy its client ID and its secret here.</li>
          </ol>
          <Input label="Client ID" {...bind("client_id")} />
          <Input
            label="Secret"
            type="password"
            autoComplete="new-password"
            hint={kept && "One is stored. Leave this empty to keep it."}
            {...bind("client_secret")}
          />
          <details open={Boolean(state.answers.stand_in || faults.stand_in) || undefined} className="text-sm">
            <summary className="w-fit rounded-xs text-muted">Use a stand-in for PayPal</summary>
            <Input
              className="mt-3 text-base"
              label="Stand-in's address"
              hint="What “paypilot simulator” prints. Leave it empty for PayPal itself."
              {...bind("stand_in")}
            />
          </details>
          <Findings findings={reply?.findings} />
          {accepted && lacking && (
            <p className="text-muted text-sm">
              You can go on. A feature starts to work once PayPal grants it.
            </p>
          )}
        </>
      )}
    </Step>
  );
}
