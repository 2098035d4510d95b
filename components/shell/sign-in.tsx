import { RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Input } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { LogoMark } from "./logo";

export function Doorstep({ title, children }: { title: string; children: ReactNode }) {
  return (
    <main className="grid min-h-dvh place-items-center bg-canvas p-4">
      <title>{title}</title>
      <div className="flex w-full max-w-sm flex-col gap-5 rounded-2xl border bg-surface p-6 shadow-float sm:p-8">
        <LogoMark className="size-10" />
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}

type Props = { signIn(body: { key: string }): Promise<void>; notice?: string };

export function SignIn({ signIn, notice }: Props) {
  const [key, setKey] = useState("");
  const { submit, busy, error } = useSubmit(() => signIn({ key: key.trim() }));
  return (
    <Doorstep title="Sign in to PayPilot">
      {notice && <Notice tone="warn">{notice}</Notice>}
      <Form className="flex flex-col gap-4" onSubmit={submit}>
        <Input
          label="Key"
          type="password"
          autoComplete="current-password"
          autoFocus
          required
          value={key}
          onChange={(event) => setKey(event.target.value)}
          hint="You are asked once. This browser stays signed in for 30 days."
          error={error?.message}
        />
        <Button type="submit" variant="primary" busy={busy}>
          Sign in
        </Button>
      </Form>
      <p className="border-t pt-4 text-muted text-sm">
        No key? The owner can send you a link from the Keys page. If you run this server,{" "}
        <code className="whitespace-nowrap font-mono text-ink text-xs">paypilot sign-in</code> prints yours.
      </p>
    </Doorstep>
  );
}

type InvitationProps = {
  code: string;
  /** Who this browser is signed in as now. */
  current?: string;
  signIn(body: { code: string }): Promise<void>;
  onLeave(): void;
};

/** It takes a click, so that neither a mail scanner nor the owner's own look at the link uses it up. */
export function Invitation({ code, current, signIn, onLeave }: InvitationProps) {
  const { submit, busy, error } = useSubmit(() => signIn({ code }));
  return (
    <Doorstep title="You are invited to PayPilot">
      <p className="text-muted">
        The link works once, so accept it in the browser that you will use. That stays signed in for 30 days.
      </p>
      {current && <Notice tone="warn">Accepting signs {current} out of this browser.</Notice>}
      {error && <Notice tone="bad">{error.message}</Notice>}
      <Button variant="primary" busy={busy} onClick={() => submit()}>
        Accept and sign in
      </Button>
      {current && <Button onClick={onLeave}>Stay signed in</Button>}
    </Doorstep>
  );
}

export function Unavailable({ error, retry }: { error: ApiError; retry(): Promise<void> }) {
  const { submit, busy } = useSubmit(retry);
  return (
    <Doorstep title={error.code === "no_key" ? "PayPilot needs a key" : "PayPilot is not available"}>
      <p role="alert" className="text-muted">
        {error.message}
      </p>
      <Button icon={RotateCw} busy={busy} onClick={() => submit()}>
        Try again
      </Button>
    </Doorstep>
  );
}
