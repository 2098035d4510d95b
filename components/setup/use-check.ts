import { useState } from "react";
import type { Answers } from "@/lib/setup/types";
import { api } from "../data/api";
import { useSubmit } from "../data/use-submit";

/** Has the server try `answers`. What it found counts only while they stay as they were tried. */
export function useCheck<Reply>(path: string, answers: Answers, onReply?: (reply: Reply) => void) {
  const [last, setLast] = useState<{ tried: string; reply?: Reply }>();
  const now = JSON.stringify(answers);
  const { submit, busy, error } = useSubmit(async () => {
    setLast({ tried: now });
    const reply = await api<Reply>(path, { body: answers });
    setLast({ tried: now, reply });
    onReply?.(reply);
  });
  const current = last?.tried === now;
  return { check: submit, busy, error: current ? error : undefined, reply: current ? last.reply : undefined };
}
