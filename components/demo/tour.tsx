import { ArrowRight, Check, Play, X } from "lucide-react";
import { useRouter } from "next/navigation";
import type { Tour as Progress } from "@/lib/demo/tour";
import { withQuery } from "../data/api";
import { useApi } from "../data/use-api";
import { useSubmit } from "../data/use-submit";
import { Button, IconButton } from "../ui/button";
import { cx } from "../ui/cx";
import { STEPS } from "./tour-steps";
import type { TourPlace } from "./use-tour-place";

type Props = { place: TourPlace; move(change: Partial<TourPlace>): void };

/** Tells the page's other sticky parts how far down to stay. */
function shareHeight(bar: HTMLElement): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--tour-bar", `${bar.offsetHeight}px`));
  observer.observe(bar);
  return () => {
    observer.disconnect();
    style.removeProperty("--tour-bar");
  };
}

/** A bar rather than a dialog, since the visitor works the page beneath it. */
export default function Tour({ place, move }: Props) {
  const router = useRouter();
  const { step, chat } = place;
  const { data: progress, error: unread } = useApi<Progress>(
    place.asked && chat ? withQuery("/api/demo/tour", { conversation_id: chat }) : null,
  );
  // Its chat went with an earlier shop, so the step is offered again.
  const asked = place.asked && unread?.status !== 404;
  const { title, intro, button, begin, standing } = STEPS[step] ?? STEPS[0];
  const { text, done } =
    asked && (progress || !begin) ? standing(progress ?? {}) : { text: intro, done: false };
  const isLast = step === STEPS.length - 1;
  const next = () => move({ open: !isLast, step: isLast ? 0 : step + 1, asked: false });
  const { submit, busy, error } = useSubmit(async () => {
    const chat = (await begin?.())?.conversation_id;
    router.push(chat ? `/chat/${chat}` : "/audit");
    move({ asked: true, chat });
  });

  return (
    <section
      ref={shareHeight}
      aria-label="Guided tour"
      className="sticky top-(--top-bar) z-20 grid grid-cols-[auto_1fr_auto] items-center gap-x-3.5 gap-y-2 border-b bg-accent-soft py-3 pr-2 pl-4 sm:pr-5.5 sm:pl-8 md:grid-cols-[auto_1fr_auto_auto]"
    >
      <span
        aria-hidden="true"
        className="grid size-7 place-items-center rounded-full bg-accent font-medium text-on-accent text-sm max-md:self-start"
      >
        {done ? <Check className="size-4" strokeWidth={2.5} /> : step + 1}
      </span>
      <div aria-live="polite" className="min-w-0">
        <p className="font-medium">{title}</p>
        <p className={cx("text-sm", error ? "text-bad" : "text-muted")}>{error?.message ?? text}</p>
      </div>
      <IconButton
        icon={X}
        label="Close the tour"
        onClick={() => move({ open: false })}
        className="max-md:-mt-2 max-md:self-start md:order-last"
      />
      <div className="flex items-center gap-3 max-md:col-span-2 max-md:col-start-2 max-md:pr-2">
        <span role="img" aria-label={`Step ${step + 1} of ${STEPS.length}`} className="flex grow gap-1">
          {STEPS.map((each, index) => (
            <span
              key={each.title}
              className={cx("h-1 w-4 rounded-full", index <= step ? "bg-accent" : "bg-accent/25")}
            />
          ))}
        </span>
        <Button
          size="sm"
          variant={asked && !done ? "secondary" : "primary"}
          icon={asked ? ArrowRight : Play}
          busy={busy}
          onClick={() => (asked ? next() : submit())}
        >
          {asked ? (isLast ? "Finish" : done ? "Next" : "Skip") : button}
        </Button>
      </div>
    </section>
  );
}
