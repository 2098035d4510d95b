import { SECOND_MS } from "@/lib/shared/time";
import { ApiError, api } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Fact, Facts } from "../ui/facts";
import { Checkbox } from "../ui/field";
import { Notice } from "../ui/notice";
import { ACCOUNTS } from "./paypal-step";
import { LIMITS } from "./shop-step";
import { Findings, Step, type StepProps } from "./step";

const START_TRIES = 120;

export function GoLiveStep({ answers, change, onBack, onNext }: StepProps) {
  const { submit, error } = useSubmit(async () => {
    if (answers.go_live) return onNext();
    throw new ApiError(0, {
      code: "invalid_request",
      message: "Tick the box, or go back and choose the sandbox.",
    });
  });
  return (
    <Step
      title="Go live"
      intro="From here on, this is your real PayPal account."
      verb="Go live"
      error={answers.go_live ? undefined : error}
      onBack={onBack}
      onSubmit={submit}
    >
      <Notice tone="warn" title="Real money moves, and real customers get email">
        A payout or a refund cannot be taken back. Do each job in the sandbox first: its limits, vendors and
        cards do not carry over.
      </Notice>
      <Checkbox
        checked={Boolean(answers.go_live)}
        onChange={({ target }) => change({ go_live: target.checked ? "yes" : "" })}
      >
        I want PayPilot to work my live account
      </Checkbox>
    </Step>
  );
}

export function SaveStep({ state, answers, onBack }: StepProps) {
  const { submit, busy, error } = useSubmit(async () => {
    await api("/api/setup", { body: answers });
    await serverStarted();
    location.replace("/");
    // The button stays busy until the new page is there.
    await new Promise(() => {});
  });
  const account = ACCOUNTS.find(({ value }) => value === answers.paypal)?.title;
  const standIn =
    answers.paypal !== "simulator" && answers.stand_in && `, at the stand-in ${answers.stand_in}`;
  return (
    <Step
      title="Save and start"
      intro="This browser is then signed in as the owner."
      verb="Save and start"
      busy={busy}
      error={error}
      onBack={onBack}
      onSubmit={submit}
    >
      <Facts className="rounded-lg border p-3">
        <Fact label="PayPal">
          {account}
          {standIn}
        </Fact>
        <Fact label="Model">
          {answers.model_id ? `${answers.model_id} at ${answers.model_url}` : "None for now"}
        </Fact>
        <Fact label="Currency">{answers.currency}</Fact>
        <Fact label="Time zone">{answers.time_zone}</Fact>
        {!state.policy_file &&
          LIMITS.map(([field, label]) => (
            <Fact key={field} label={label}>
              {answers[field]?.trim() || "No limit"}
            </Fact>
          ))}
      </Facts>
      <Findings findings={state.notes} />
      <p className="text-muted text-sm">
        The settings and keys go in <code className="font-mono text-ink text-xs">{state.env_file}</code>,
        which only you can read. Run the set-up again to change them. If you are ever signed out,{" "}
        <code className="whitespace-nowrap font-mono text-ink text-xs">paypilot sign-in</code> lets you back
        in.
      </p>
    </Step>
  );
}

/** The set-up gives its port to the real server, which takes a moment. */
async function serverStarted(): Promise<void> {
  for (let tried = 0; tried < START_TRIES; tried++) {
    await new Promise((resolve) => setTimeout(resolve, SECOND_MS / 2));
    if (
      await fetch("/api/health").then(
        ({ ok }) => ok,
        () => false,
      )
    )
      return;
  }
  const message = "The settings are saved, but the server has not started. The terminal says why.";
  throw new ApiError(0, { code: "unreachable", message });
}
