import { useId, useState } from "react";
import useSWR from "swr";
import type { SpendKind } from "@/lib/policy/document";
import type { PolicyReply, PreviewReply } from "@/lib/policy/replies";
import { type ApiError, api } from "../data/api";
import { useSession } from "../data/session";
import type { Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { Input } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Tabs } from "../ui/tabs";
import { CurrencySelect } from "./currency-select";
import { KINDS } from "./limits";

const VERDICTS: Record<PreviewReply["verdict"] | "two_approvers", { title: string; tone: Tone }> = {
  automatic: { title: "It would go at once", tone: "good" },
  waits: { title: "It would wait for a Confirm", tone: "accent" },
  two_approvers: { title: "It would wait for two approvers", tone: "accent" },
  refused: { title: "It would be refused", tone: "bad" },
};

const OPTIONS = KINDS.map(({ kind, name }) => ({ value: kind, label: name }));

export function Trial({ reply }: { reply: PolicyReply }) {
  const namesId = useId();
  const [kind, setKind] = useState<SpendKind>("payout");
  const [asked, setAsked] = useState<object>();
  // Asked again whenever the policy or its use changes, so that a verdict on screen is never stale.
  const { data, error, isLoading } = useSWR<PreviewReply, ApiError>(
    asked ? ["/api/policy/preview", asked, reply] : null,
    ([path, body]: [string, object]) => api(path, { body }),
    { shouldRetryOnError: false },
  );

  return (
    <Panel title="What would happen to this payment?" description="Nothing is sent or stored.">
      <Form
        autoComplete="off"
        onSubmit={(fields) => setAsked({ kind, ...fields })}
        onChange={() => setAsked(undefined)}
        className="flex flex-col gap-3"
      >
        <Tabs
          label="Kind of payment"
          options={OPTIONS}
          value={kind}
          onChange={(chosen) => {
            setKind(chosen);
            setAsked(undefined);
          }}
        />
        <div className="grid grid-cols-[1fr_6rem] gap-3">
          <Input label="Amount" name="amount" inputMode="decimal" required />
          <CurrencySelect defaultValue={useSession().currency} />
        </div>
        {kind === "payout" && (
          <>
            <Input label="Vendor" name="vendor" list={namesId} required />
            <div className="grid grid-cols-[1fr_6rem] gap-3">
              <Input label="Email" name="email" inputMode="email" placeholder="Optional" />
              <Input label="Deal" name="deal" placeholder="Optional" />
            </div>
          </>
        )}
        {kind === "charge" && <Input label="Item" name="item" list={namesId} placeholder="Optional" />}
        <datalist id={namesId}>
          {reply.policy[kind === "payout" ? "vendors" : "catalog"].map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Button type="submit" busy={isLoading}>
          Check
        </Button>
      </Form>
      <div role="status" className="not-empty:mt-3">
        {error && <Notice tone="warn">{error.message}</Notice>}
        {data && (
          <Notice {...VERDICTS[data.approvals_needed === 2 ? "two_approvers" : data.verdict]}>
            {[data.rule, ...data.warnings.map(({ message }) => message)].join(" ")}
            {data.verdict === "automatic" && " In the chat, whoever asks would still confirm it."}
          </Notice>
        )}
      </div>
    </Panel>
  );
}
