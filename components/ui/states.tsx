import { CircleAlert, type LucideIcon, RotateCw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Resource } from "../data/use-api";
import { Button } from "./button";
import { cx } from "./cx";
import { Notice } from "./notice";
import { Ago } from "./time";

type EmptyProps = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode };

export function Empty({ icon: Icon, title, action, children }: EmptyProps) {
  return (
    <div className="flex flex-col items-center px-6 py-14 text-center">
      <div className="mb-4 grid size-10 place-items-center rounded-xl border bg-subtle text-faint">
        <Icon className="size-5" />
      </div>
      <p className="font-medium">{title}</p>
      {children && <div className="mt-1 max-w-sm text-balance text-muted text-sm">{children}</div>}
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

export function Skeleton({ className }: { className: string }) {
  return <div data-loading className={cx("animate-pulse rounded-md bg-hover", className)} />;
}

const WIDTHS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2"];

const SLOW_MS = 4000;

/** Says that it loads, and that it still does. The children are the skeleton, where a list's will not do. */
export function Loading({ className = "p-4", children }: { className?: string; children?: ReactNode }) {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div data-loading role="status" aria-label="Loading" className={cx("flex flex-col gap-5", className)}>
      <p className="text-faint text-sm">
        {slow ? "Still loading. PayPal or your connection may be slow." : "Loading…"}
      </p>
      {children ??
        WIDTHS.map((width) => (
          <div key={width} className="flex justify-between">
            <Skeleton className={cx("h-4", width)} />
            <Skeleton className="h-4 w-16" />
          </div>
        ))}
    </div>
  );
}

export function LoadingPanel() {
  return (
    <div className="rounded-xl border bg-raised py-2 shadow-card">
      <Loading />
    </div>
  );
}

type LoadedProps<Data> = {
  resource: Resource<Data>;
  skeleton?: ReactNode;
  children(data: Data): ReactNode;
};

/** Draws a resource once it is there. What was loaded stays, marked, if a later reading fails or lags. */
export function Loaded<Data>({ resource, skeleton = <Loading />, children }: LoadedProps<Data>) {
  const { data, error, lastCopy, reload } = resource;
  const retry = (
    <Button size="sm" icon={RotateCw} onClick={reload}>
      Try again
    </Button>
  );
  if (data === undefined && !error) return skeleton;
  if (data === undefined) {
    return (
      <div role="alert">
        <Empty icon={CircleAlert} title="This could not be loaded" action={retry}>
          {error?.message}
        </Empty>
      </div>
    );
  }
  return (
    <>
      {error && (
        <Notice tone="warn" title="This may be out of date" action={retry}>
          {error.message}
        </Notice>
      )}
      {lastCopy && !error && (
        <Notice tone="warn" title={lastCopy.error ? "PayPal cannot be read" : "PayPal is slow to answer"}>
          This is the last copy, read <Ago at={lastCopy.as_of} />. It is renewed as soon as PayPal answers.{" "}
          {lastCopy.error?.message}
        </Notice>
      )}
      {children(data)}
    </>
  );
}
