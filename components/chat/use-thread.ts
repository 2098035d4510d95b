import { useEffect, useRef, useState } from "react";
import useSWR, { useSWRConfig } from "swr";
import type { UploadedFile } from "@/lib/shared/batches";
import type { Conversation, Turn } from "@/lib/shared/chat";
import { type ApiError, api, errorOf, request, toApiError } from "../data/api";
import { useLiveEvents } from "../data/live";
import { announceConversations } from "./conversation-links";
import { advance, readEvents } from "./turn-stream";

type Reply = { conversation: Conversation };

/** As often as the server saves a running turn. */
const POLL_MS = 500;
const GATHER_MS = 200;

const pathOf = (id: string) => `/api/conversations/${id}`;

const withTurn = (turns: Turn[], turn: Turn) => [...turns.filter(({ number }) => number < turn.number), turn];

/**
 * A conversation and the way to add to it. A turn runs on the server whether or not anyone listens, so
 * without its stream (after a reload, or a dropped connection) it is followed by asking.
 */
export function useThread(id: string | undefined, onStarted: (id: string) => void) {
  const { mutate } = useSWRConfig();
  const [streamed, setStreamed] = useState<Turn>();
  const [unanswered, setUnanswered] = useState<string>();
  const [error, setError] = useState<ApiError>();
  const stream = useRef<AbortController>(undefined);
  useEffect(() => () => stream.current?.abort(), []);

  const saved = useSWR<Reply, ApiError>(id && pathOf(id), api);
  const conversation = saved.data?.conversation;
  const turns = streamed ? withTurn(conversation?.turns ?? [], streamed) : conversation?.turns;
  const running = turns?.at(-1)?.status === "running";
  const reload = saved.mutate;
  const underWay = running || turns?.at(-1)?.goes_on === "now";
  useEffect(() => {
    if (!underWay || streamed) return;
    const timer = setInterval(reload, POLL_MS);
    return () => clearInterval(timer);
  }, [underWay, streamed, reload]);
  // A turn's effect follows its cards, and so does its next step, whose card may be one drawn afresh.
  const isOurs = (id: string) =>
    turns?.some(
      ({ parts, goes_on }) =>
        goes_on ||
        parts.some(
          (part) => part.type === "tool" && "action" in part.call && part.call.action?.action_id === id,
        ),
    );
  const due = useRef<ReturnType<typeof setTimeout>>(undefined);
  useLiveEvents(({ event, action_id }) => {
    if (event === "ready") reload();
    else if (action_id && isOurs(action_id))
      // A batch tells of every row.
      due.current ??= setTimeout(() => {
        due.current = undefined;
        reload();
      }, GATHER_MS);
  });

  /** False if the server did not take the message. */
  async function send(message: string, files: UploadedFile[] = []): Promise<boolean> {
    stream.current = new AbortController();
    let taken: { id: string; turn: Turn } | undefined;
    setError(undefined);
    setUnanswered(message);
    try {
      const body = { message, conversation_id: id, file_ids: files.map(({ file_id }) => file_id) };
      const { signal } = stream.current;
      const response = await request("/api/chat", { body, accept: "text/event-stream", signal });
      if (!response.ok || !response.body) throw await errorOf(response);
      for await (const event of readEvents(response.body)) {
        if (event.type === "start") {
          taken = { id: event.conversation_id, turn: event.turn };
          if (!id) onStarted(taken.id);
          announceConversations();
          setUnanswered(undefined);
        }
        if (!taken) continue;
        taken.turn = advance(taken.turn, event);
        setStreamed(taken.turn);
      }
    } catch (thrown) {
      if (!taken) setError(toApiError(thrown));
    }
    if (taken) {
      const { id, turn } = taken;
      const keep = (before?: Reply): Reply => {
        const { title = turn.message, turns = [] } = before?.conversation ?? {};
        return { conversation: { id, title, updated_at: turn.started_at, turns: withTurn(turns, turn) } };
      };
      await mutate(pathOf(id), keep);
    } else reload();
    setUnanswered(undefined);
    setStreamed(undefined);
    return taken !== undefined;
  }

  async function stop(): Promise<void> {
    if (id)
      await api(`${pathOf(id)}/stop`, { method: "POST" }).catch((thrown) => setError(toApiError(thrown)));
  }

  return {
    title: conversation?.title,
    turns: {
      data: turns,
      error: streamed ? undefined : saved.error,
      reload: () => reload(),
    },
    /** A message that is on its way to the server. */
    unanswered,
    busy: running || unanswered !== undefined,
    error,
    send,
    stop,
  };
}
