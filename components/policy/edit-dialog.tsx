import { type ReactNode, useRef } from "react";
import type { Policy } from "@/lib/policy/document";
import type { PolicyMistake } from "@/lib/policy/parse";
import type { PolicyReply } from "@/lib/policy/replies";
import { toAmount } from "@/lib/shared/money";
import { parseMoney } from "@/lib/shared/typed-money";
import { ApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { FormDialog } from "../ui/asking-dialogs";
import { Button } from "../ui/button";
import type { Fields } from "../ui/form";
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
  edit(policy: Policy, typed: Typed): Policy;
  remove?(policy: Policy): Policy;
  onClose(): void;
  /** A field is named as in the policy, so that the server's mistakes land beside it. */
  children(
    field: (name: string, label: string) => { name: string; label: string; error?: string },
  ): ReactNode;
};

/** One change to the policy, saved by itself and so logged by itself. */
export function EditDialog({ title, reply, edit, remove, onClose, children }: Props) {
  const save = useSavePolicy();
  // An edit made elsewhere while this was open is reported once. Saving again then builds on it.
  const opened = useRef<PolicyReply | undefined>(reply);
  const { submit, busy, error } = useSubmit(async (change: (policy: Policy) => Policy) => {
    const { policy, revision } = opened.current ?? reply;
    await save(change(policy), revision).catch((refusal: ApiError) => {
      if (refusal.code === "policy_changed") opened.current = undefined;
      throw refusal;
    });
    onClose();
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
      {error?.code === "policy_changed" ? (
        <Notice tone="bad" title="The policy was changed while you were editing">
          Nothing of yours is saved yet. Save again to make this change on top of that one.
        </Notice>
      ) : (
        error && (!hasMistakes || unplaced.size > 0) && <Notice tone="bad">{error.message}</Notice>
      )}
      {fields}
    </FormDialog>
  );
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
