import { type ReactNode, useRef, useState } from "react";
import type { Policy } from "@/lib/policy/document";
import type { PolicyMistake } from "@/lib/policy/parse";
import type { PolicyReply } from "@/lib/policy/replies";
import { toAmount } from "@/lib/shared/money";
import { parseMoney } from "@/lib/shared/typed-money";
import { ApiError, api } from "../data/api";
import { POLICY_PATH } from "../data/use-policy";
import { useSubmit } from "../data/use-submit";
import { FormDialog } from "../ui/asking-dialogs";
import { Button } from "../ui/button";
import { type Fields, fieldsOf } from "../ui/form";
import { Notice } from "../ui/notice";
import { useSavePolicy } from "./use-save-policy";

/** What was typed, by field. `amount` is undefined for a field left empty. */
export type Typed = {
  text(name: string): string;
  amount(name: string, currency: string): string | undefined;
};

type Props = {
  title: string;
  reply: PolicyReply;
  /** What a policy has for each field. Undefined where the entry is no longer in it. */
  valuesIn(policy: Policy, typed: Typed): Values | undefined;
  edit(policy: Policy, typed: Typed): Policy;
  remove?(policy: Policy): Policy;
  /** What a change would do that may not be meant. It is said first, and a second press saves. */
  sideEffect?(before: Policy, after: Policy): string | undefined;
  onClose(): void;
  /** A field is named as in the policy, so that the server's mistakes land beside it. */
  children(
    field: (name: string, label: string) => { name: string; label: string; error?: string },
  ): ReactNode;
};

/** One change to the policy, saved by itself and so logged by itself. */
export function EditDialog({ title, reply, valuesIn, edit, remove, sideEffect, onClose, children }: Props) {
  const save = useSavePolicy();
  const box = useRef<HTMLDivElement>(null);
  /** The policy that the fields were filled from. Only it is ever built on. */
  const [base, setBase] = useState(reply);
  const [conflict, setConflict] = useState<string>();
  const [warning, setWarning] = useState<string>();

  /** Brings another person's edit into the form, so that the next save keeps it. */
  async function catchUp() {
    const latest = await api<PolicyReply>(POLICY_PATH);
    const form = box.current?.closest("form");
    if (!form) return;
    const filled = fieldsOf(form);
    const [before, theirs] = [base, latest].map(({ policy }) => valuesIn(policy, readForm(filled)));
    if (!before || !theirs)
      return setConflict("This entry was removed or renamed. Cancel, and look at the list again.");
    const notes = changedFields(before, theirs, filled).map(({ name, value, taken }) => {
      const input = form.elements.namedItem(name) as HTMLInputElement;
      if (taken) input.value = value;
      const now = `${input.labels?.[0]?.textContent} is now ${value || "not set"}`;
      return taken ? `${now}, as shown below.` : `${now}, and saving puts yours in its place.`;
    });
    setConflict([...notes, "Save again to make your change on top of that one."].join(" "));
    setBase(latest);
  }

  const { submit, busy, error } = useSubmit(async (change: (policy: Policy) => Policy) => {
    setConflict(undefined);
    const changed = change(base.policy);
    const effect = sideEffect?.(base.policy, changed);
    setWarning(effect);
    if (effect && effect !== warning) return;
    await save(changed, base.revision).then(onClose, (refusal: ApiError) =>
      refusal.code === "policy_changed" ? catchUp() : Promise.reject(refusal),
    );
  });

  const unplaced = new Set(error?.details?.mistakes as PolicyMistake[] | undefined);
  const hasMistakes = unplaced.size > 0;
  const fields = children((name, label) => {
    const mistake = [...unplaced].find(({ field }) => field.split(".").includes(name));
    if (mistake) unplaced.delete(mistake);
    return { name, label, error: mistake && inFormWords(mistake.message) };
  });

  return (
    <FormDialog
      title={title}
      verb="Save"
      busy={busy}
      otherButton={
        remove && (
          <Button variant="danger" className="sm:mr-auto" onClick={() => submit(remove)}>
            Remove
          </Button>
        )
      }
      onSubmit={(filled) => submit((policy) => edit(policy, readForm(filled)))}
      onClose={onClose}
    >
      {conflict && (
        <Notice tone="bad" title="The policy was changed while you were editing">
          {conflict}
        </Notice>
      )}
      {warning && (
        <Notice tone="bad" title="Check this first">
          {warning} Press again to go ahead as it is.
        </Notice>
      )}
      {error && (!hasMistakes || unplaced.size > 0) && <Notice tone="bad">{error.message}</Notice>}
      <div ref={box} className="contents">
        {fields}
      </div>
    </FormDialog>
  );
}

type Values = Record<string, string | undefined>;

/** The fields that someone else changed. Their value is `taken` unless it was typed over here. */
function changedFields(before: Values, theirs: Values, filled: Fields) {
  return Object.entries(theirs)
    .filter(([name, value]) => value !== before[name] && value !== filled[name])
    .map(([name, value = ""]) => ({ name, value, taken: filled[name] === before[name] }));
}

/** The server words a mistake to follow a field of the policy file. */
function inFormWords(message: string): string {
  if (/^["A-Z]/.test(message)) return message;
  return `This ${message.replace("max_per_24h", "cap per 24 hours").replace("listed twice", "listed already")}.`;
}

function readForm(fields: Fields): Typed {
  const text = (name: string) => fields[name] ?? "";
  function amount(name: string, currency: string) {
    if (!text(name)) return undefined;
    try {
      return toAmount(parseMoney(text(name), { currency, fallback: currency }, { allowZero: true })).value;
    } catch (error) {
      const { message } = error as Error;
      throw new ApiError(422, {
        code: "invalid_policy",
        message,
        details: { mistakes: [{ field: name, message }] },
      });
    }
  }
  return { text, amount };
}
