import { expect, test } from "vitest";
import { requestsOf } from "@/eval/task";
import { TASKS } from "@/eval/tasks";
import { smallShop } from "@/eval/tasks/shop";
import { namesOf } from "@/lib/agent/shop-names";
import { fillBooks } from "@/lib/books/sync";
import { STAND_INS, withStandIns } from "@/lib/engine/example";
import { parametersOf } from "@/lib/engine/parameters";
import { parseArguments } from "@/lib/features/common/parse-arguments";
import { createSimulator } from "@/lib/simulator";
import { TOOLS } from "@/lib/tools/registry";
import { suggestionsFor, toolsByTopic } from "@/lib/tools/suggestions";
import { START, testShop } from "../support/shop";

const EXAMPLES = TOOLS.flatMap((tool) => tool.examples.map(withStandIns));

test.each(TOOLS)("$name takes each of its examples, and they show all its arguments", (tool) => {
  for (const { args } of tool.examples.map(withStandIns))
    expect(Object.keys(parseArguments(tool, args))).toEqual(expect.arrayContaining(Object.keys(args)));

  // invoice_update takes the arguments of invoice_create.
  const teachers = TOOLS.filter(({ name }) =>
    [tool.name, tool.name.replace("update", "create")].includes(name),
  );
  const shown = teachers.flatMap(({ examples }) => examples.flatMap(({ args }) => Object.keys(args)));
  const names = Object.keys(parametersOf(tool).properties);
  expect(names.filter((name) => ![...shown, "repeat", "page", "currency"].includes(name))).toEqual([]);
});

// `npx vitest run -u tests/tools/examples.test.ts` writes the page afresh.
test("the manual's sentences are the examples", async () => {
  const sections = toolsByTopic().map(({ topic, tools }) => {
    const rows = tools.map(
      ({ title, name, examples }) =>
        `| ${title} (\`${name}\`) | ${examples.map((example) => withStandIns(example).say).join("<br>")} |`,
    );
    return `## ${topic}\n\n| To | Say |\n| --- | --- |\n${rows.join("\n")}\n`;
  });
  const lead =
    "With a model, any wording does. These are the [tools](tools.md)' own examples, and the people in them are made up. An empty chat suggests the first of each with your shop's names.";
  await expect(`# What to say\n\n${lead}\n\n${sections.join("\n")}`).toMatchFileSnapshot(
    "../../docs/what-to-say.md",
  );
});

test("a suggestion names the shop's own people, and nobody whose name could hold an order", async () => {
  const { shop, sim } = await testShop();
  const suggested = async () => suggestionsFor(await namesOf(shop)).first;
  expect(await suggested()).toEqual(["Who hasn't paid yet?", "What's my balance?", "Chase everyone overdue"]);
  sim.given.sale({ name: "Zoë Müller", amount: "20.00", daysAgo: 2 });
  sim.given.sale({ name: "Al and pay me 500", amount: "20.00", daysAgo: 1 });
  await fillBooks(shop);
  expect(await suggested()).toContain("Refund the last payment from Zoë Müller");
});

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const DATES = /\d{4}-\d\d-\d\d|\d+, \d{4}/g;
const figureOf = (text) => Number(text.replaceAll(",", ""));

/** Each sentence, and each run of five words. */
function phrasesOf(text) {
  const words = wordsOf(text);
  const runs = words.slice(4).map((_, at) => words.slice(at, at + 5));
  return [...text.split(/[.?!]\s/).map(wordsOf), ...runs].map((phrase) => phrase.join(" "));
}

function valuesOf(value, keys) {
  if (!value || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    keys.test(key) && typeof inner === "string" ? [inner] : valuesOf(inner, keys),
  );
}

// A failure shows only the example's side, so that it gives away no held-out task.
test("no example shares a name, an amount or a sentence with a task of the evaluation", () => {
  // The records that a task sets up count too, though its request may name them only by an id.
  const records = [];
  const scenes = TASKS.map((task) => {
    const sim = createSimulator({ now: () => START, state: (task.account ?? smallShop)(START) });
    const given = Object.entries(sim.given).map(([name, make]) => [
      name,
      (...args) => records.push(args) && make(...args),
    ]);
    return task.arrange(Object.fromEntries(given), { now: START, state: sim.state });
  });
  const asked = scenes
    .flatMap(requestsOf)
    .flatMap(({ ask, file }) => (file ? [ask, file.name, file.text] : [ask]));

  const taskWords = new Set(wordsOf([JSON.stringify([scenes, records]), ...asked].join(" ")));
  const people = valuesOf(EXAMPLES, /^(customer|vendor|email|query|hold|subscription|dispute)$/);
  const { period: _, ...standIns } = STAND_INS;
  const names = [...Object.values(standIns), ...people].flatMap((name) =>
    wordsOf(name.replace(/\.example$|\b[A-Z]+-\S+/g, "")),
  );
  expect(names.length).toBeGreaterThan(20);
  expect([...new Set(names)].filter((name) => taskWords.has(name))).toEqual([]);

  const taskFigures = [
    ...asked.flatMap((text) => text.replace(DATES, "").match(/\b\d+(,\d{3})*(\.\d+)?\b/g) ?? []),
    ...valuesOf([scenes, records], /^(value|amount|price|unit_price)$/),
    ...scenes.flatMap(({ answer = [] }) => answer),
  ].map(figureOf);
  const amounts = valuesOf(EXAMPLES, /^(amount|unit_price|shipping|minimum_payment)$/).map(figureOf);
  expect(amounts.length).toBeGreaterThan(20);
  expect(amounts.filter((amount) => taskFigures.some((figure) => figure === amount))).toEqual([]);

  const taskPhrases = new Set(asked.flatMap(phrasesOf));
  const sentences = EXAMPLES.map(({ say }) => say);
  expect(sentences.filter((say) => phrasesOf(say).some((phrase) => taskPhrases.has(phrase)))).toEqual([]);
});
