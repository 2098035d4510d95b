import { type Caller, may } from "../shared/caller";
import type { TurnContext } from "../shared/chat";
import { toolDefinitions } from "../tools/definitions";
import { TOOLS } from "../tools/registry";
import type { StoredTurn } from "./conversations";
import { briefingsOf, callsOf } from "./history";
import { rankerOf } from "./likely";
import type { ModelTool } from "./model";
import { AFTER_CONFIRM, MORE_TOOLS, moreTools } from "./own-tools";

// Which definitions a request carries. They are added at the end and seldom taken away, so that what an
// endpoint has cached of a conversation stays good.

const MOST_LIKELY = 4;
/** For a message's own tools. Its two likeliest are offered whatever their size. */
const LIKELY_CHARS = 2600;
/** For those kept from earlier turns. */
const KEPT_CHARS = 5000;
const MOST_EXAMPLES = 3;

function catalogOf(definitions: ModelTool[]) {
  const byName = new Map(definitions.map((definition) => [definition.name, definition]));
  const described = [...TOOLS, AFTER_CONFIRM].filter(({ name }) => byName.has(name));
  return { byName, more: moreTools(described), ranker: rankerOf(described) };
}

const catalogs = new Map<boolean, ReturnType<typeof catalogOf>>();

function catalogFor(caller: Caller) {
  const writes = may(caller, "agent");
  const { name, description, parameters } = AFTER_CONFIRM;
  const catalog =
    catalogs.get(writes) ??
    catalogOf([...toolDefinitions(caller), ...(writes ? [{ name, description, parameters }] : [])]);
  catalogs.set(writes, catalog);
  return catalog;
}

const definitionsOf = (caller: Caller, names: string[]) =>
  [...new Set(names)].flatMap((name) => catalogFor(caller).byName.get(name) ?? []);

const sizeOf = (caller: Caller, names: string[]) => JSON.stringify(definitionsOf(caller, names)).length;

/** The tools that `text` names. */
export function toolsIn(caller: Caller, text: string): string[] {
  return definitionsOf(caller, text.match(/[a-z_]+/g) ?? []).map(({ name }) => name);
}

/** The `most` examples that are most like `message`, the tools taking turns. The best is last, and read last. */
export function examplesFor(
  caller: Caller,
  names: string[],
  message: string,
  most = MOST_EXAMPLES,
): string[] {
  return names
    .flatMap((name) =>
      catalogFor(caller)
        .ranker.examples(name, message)
        .map(({ say, args }, place) => ({ place, line: `${say} => ${name} ${JSON.stringify(args)}` })),
    )
    .sort((a, b) => a.place - b.place)
    .slice(0, most)
    .reverse()
    .map(({ line }) => line);
}

/** `context` with the tools and the examples to show beside `message`. */
export function withOffer(
  caller: Caller,
  message: string,
  context: TurnContext,
  last?: StoredTurn,
): TurnContext {
  const { ranker } = catalogFor(caller);
  const ranked = [...new Set([...(context.files ? ["batch_create"] : []), ...ranker.tools(message)])];
  const likely = ranked
    .slice(0, MOST_LIKELY)
    .filter((_, at) => at < 2 || sizeOf(caller, ranked.slice(0, at + 1)) <= LIKELY_CHARS);
  const before = last ? namesOffered(caller, last) : [];
  const kept = last && sizeOf(caller, before) > KEPT_CHARS ? callsOf([last]).map(({ name }) => name) : before;
  const names = [...kept, ...likely, ...ranker.steering(message), ...(last ? toAmend(last, context) : [])];
  return {
    ...context,
    tools: definitionsOf(caller, names).map(({ name }) => name),
    examples: examplesFor(caller, likely, message),
  };
}

/** A message that follows a waiting card is often a correction, in words that name no tool. */
function toAmend(last: StoredTurn, { updates = [], left_undone }: TurnContext): string[] {
  return callsOf([last]).flatMap(({ name, action }) => {
    if (action?.status !== "pending" || updates.some(({ action_id }) => action_id === action.action_id))
      return [];
    const amends = /^invoice_(create|update|send)$/.test(name) ? ["invoice_update"] : [];
    return [...amends, "action_cancel", ...(left_undone ? [AFTER_CONFIRM.name] : [])];
  });
}

/** Those that a turn began with, and any that the model has since called, asked for or been pointed to. */
function namesOffered(caller: Caller, turn: StoredTurn): string[] {
  const reached = callsOf([turn]).flatMap(({ name, arguments: args, error }) =>
    name === MORE_TOOLS
      ? toolsIn(caller, JSON.stringify(args))
      : [name, ...(error && error.code !== "unknown_tool" ? toolsIn(caller, error.message) : [])],
  );
  return [...briefingsOf(turn).flatMap(({ tools = [] }) => tools), ...reached];
}

export function offeredTools(caller: Caller, turn: StoredTurn): ModelTool[] {
  return [catalogFor(caller).more, ...definitionsOf(caller, namesOffered(caller, turn))];
}

/** The size of a request's tools for a plain message, which comes with a few of them. */
export function usualToolChars(): number {
  return JSON.stringify(moreTools([...TOOLS, AFTER_CONFIRM])).length + LIKELY_CHARS;
}
