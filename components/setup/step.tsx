import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Answers, Field, Finding, SetupState } from "@/lib/setup/types";
import type { ApiError } from "../data/api";
import { Button } from "../ui/button";
import { cx } from "../ui/cx";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";

export type StepProps = {
  state: SetupState;
  answers: Answers;
  change(answers: Answers): void;
  onBack?(): void;
  onNext(): void;
};

export function faultsOf(error: ApiError | undefined): Answers {
  return (error?.details?.fields ?? {}) as Answers;
}

/** The props that tie a control to one answer and its fault. */
export function binder({ answers, change }: Pick<StepProps, "answers" | "change">, faults: Answers) {
  return (field: Field) => ({
    value: answers[field] ?? "",
    error: faults[field],
    onChange: ({ target }: { target: { value: string } }) => change({ [field]: target.value }),
  });
}

type Props = {
  title: string;
  intro: ReactNode;
  verb: string;
  busy?: boolean;
  error?: ApiError;
  /** The fields on screen. A fault of any other is shown under them. */
  fields?: Field[];
  otherButton?: ReactNode;
  onBack?(): void;
  onSubmit(): void;
  children: ReactNode;
};

export function Step({
  title,
  intro,
  verb,
  busy,
  error,
  fields = [],
  otherButton,
  onBack,
  onSubmit,
  children,
}: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const faults = Object.entries(faultsOf(error));
  const elsewhere = faults.filter(([field]) => !fields.includes(field as Field)).map(([, fault]) => fault);
  const message = faults.length > 0 ? elsewhere.join(" ") : error?.message;
  return (
    <Form
      autoComplete="off"
      noValidate
      spellCheck={false}
      className="flex flex-col gap-4"
      onSubmit={() => onSubmit()}
    >
      <div>
        <h2 ref={heading} tabIndex={-1} className="font-semibold text-lg outline-none">
          {title}
        </h2>
        <p className="text-muted">{intro}</p>
      </div>
      {children}
      {message && <Notice tone="bad">{message}</Notice>}
      <div className="mt-1 flex flex-wrap justify-end gap-2 border-t pt-4 max-sm:*:grow">
        {onBack && (
          <Button className="sm:mr-auto" onClick={onBack}>
            Back
          </Button>
        )}
        {otherButton}
        {/* The second click of a double click would fall on the next step's button. */}
        <Button
          type="submit"
          variant="primary"
          busy={busy}
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {verb}
        </Button>
      </div>
    </Form>
  );
}

const LEVELS = {
  ok: { Icon: CircleCheck, colour: "text-good", word: "Passed" },
  warn: { Icon: TriangleAlert, colour: "text-warn", word: "To note" },
  fail: { Icon: CircleAlert, colour: "text-bad", word: "Failed" },
};

export function Findings({ findings = [] }: { findings?: Finding[] }) {
  const box = useRef<HTMLDivElement>(null);
  const found = findings.length > 0;
  // They can arrive below the fold, where nothing would seem to have happened.
  useEffect(() => {
    if (found) box.current?.scrollIntoView({ block: "nearest" });
  }, [found]);
  return (
    <div ref={box} role="status" className="empty:-mt-4">
      {found && (
        <ul aria-label="Checks" className="divide-y rounded-lg border text-sm">
          {findings.map(({ level, subject, message }) => {
            const { Icon, colour, word } = LEVELS[level];
            return (
              <li key={subject + message} className="flex gap-2.5 px-3 py-2">
                <Icon role="img" aria-label={word} className={cx("mt-0.5 size-4 shrink-0", colour)} />
                <p className="min-w-0 text-muted">
                  <span className="mr-1 font-medium text-ink">{subject}</span> {message}
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
