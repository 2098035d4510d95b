import { CircleAlert, type LucideIcon, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { Resource } from "../data/use-api";
import { Button } from "./button";
import { cx } from "./cx";
import { Notice } from "./notice";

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
  return <div className={cx("animate-pulse rounded-md bg-hover", className)} />;
}

const WIDTHS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2"];

export function Loading() {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-6 p-4">
      {WIDTHS.map((width) => (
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

/** Draws a resource once it is there. What was loaded stays, marked, if a later reading fails. */
export function Loaded<Data>({ resource, skeleton = <Loading />, children }: LoadedProps<Data>) {
  const { data, error, reload } = resource;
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
      {children(data)}
    </>
  );
}
