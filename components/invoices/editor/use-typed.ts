import { useEffect, useState } from "react";
import { useSession } from "../../data/session";
import type { Draft } from "./draft";

const kept = new Map<string, Partial<Draft>>();

/**
 * What was typed into one form. It outlasts a visit to another page until `forget`, and the browser
 * warns before the tab takes it along.
 */
export function useTyped(form: string) {
  const key = JSON.stringify([useSession().caller, form]);
  const [resumed] = useState(() => kept.has(key));
  const [typed, setTyped] = useState(() => kept.get(key) ?? {});
  useEffect(() => {
    if (Object.keys(typed).length === 0) return;
    kept.set(key, typed);
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [key, typed]);
  return {
    typed,
    resumed,
    change: (changes: Partial<Draft>) => setTyped((earlier) => ({ ...earlier, ...changes })),
    forget: () => kept.delete(key),
  };
}
