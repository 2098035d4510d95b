import { readFileSync } from "node:fs";
import { TOOLKIT } from "../../bench/toolkit";
import { Html, html } from "../../lib/simulator/pages/html";
import { FAILURES } from "../grade";
import type { Run } from "../results";
import { entrantOf, groupBy, type Table, tablesOf } from "../tables";

const inline = (name: string) => new Html(readFileSync(new URL(name, import.meta.url), "utf8"));
const verdictOf = ({ excluded, verdict }: Run) => (excluded === undefined ? verdict : "excluded");
const setOf = ({ heldOut }: Run) => (heldOut ? "held out" : "tuning");

/** One file that needs no network: the figures, a grid of every run, and each transcript. */
export function reportOf(runs: Run[]): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>PayPilot evaluation</title>
<style>${inline("page.css")}</style>
<main>
<h1>PayPilot evaluation</h1>
<p>Each run had a fresh account in the simulator, not at PayPal, and is graded from that account's records.
The toolkit is ${TOOLKIT}. A name that begins with “script” is a fixed list of calls, not a model.
<a href="#runs">Go to the runs.</a></p>
${tablesOf(runs).map(section)}
${grid(runs)}
</main>
<dialog aria-label="Transcript"><form method="dialog"><button>Close</button></form><div></div></dialog>
<script type="module">${inline("page.js")}</script>
</html>`.markup;
}

const head = (columns: string[]) =>
  html`<thead><tr>${columns.map((column) => html`<th><button>${column}</button></th>`)}</tr></thead>`;

function section({ title, note, columns, rows }: Table): Html {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<h2>${title}</h2>${note && html`<p>${note}</p>`}
<div class="scroll"><table>${head(columns)}<tbody>${body}</tbody></table></div>`;
}

function choice(label: string, options: readonly string[]): Html {
  const each = [...new Set(options)].map((option) => html`<option>${option}</option>`);
  return html`<label>${label} <select name="${label.toLowerCase()}"><option value="">any</option>${each}</select></label>`;
}

function grid(runs: Run[]): Html {
  const entrants = groupBy(runs, entrantOf).map(([name]) => name);
  const rows = groupBy(runs, ({ task }) => task).map(([task, own]) => {
    const [{ suite, category }, set] = [own[0] as Run, setOf(own[0] as Run)];
    const cells = entrants.map((name) => {
      const cell = own.filter((run) => entrantOf(run) === name);
      const right = cell.filter((run) => verdictOf(run) === "pass").length;
      return html`<td data-order="${right}">${cell.map(chip)}</td>`;
    });
    return html`<tr data-suite="${suite}" data-category="${category}" data-set="${set}"><td>${task}</td><td>${suite}</td><td>${category}</td><td>${set}</td>${cells}</tr>`;
  });
  const categories = runs.map(({ category }) => category);
  return html`<h2 id="runs">Runs</h2><p>Choose a run to read its transcript.</p>
<form id="filter">
<label>Task <input name="task" type="search"></label>
${choice(
  "Suite",
  runs.map(({ suite }) => suite),
)}${choice("Category", categories)}${choice("Set", runs.map(setOf))}${choice("Result", ["pass", ...FAILURES, "excluded"])}
<output></output>
</form>
<div class="scroll"><table id="grid">${head(["Task", "Suite", "Category", "Set", ...entrants])}<tbody>${rows}</tbody></table></div>`;
}

function chip(run: Run): Html {
  const verdict = verdictOf(run);
  const findings = [...run.wrong.map(({ fault, what, id }) => `${fault}: ${what}, ${id}`), ...run.reasons];
  return html`<button class="run" data-result="${verdict}">${verdict}</button><template>
<h2>${run.task}, run ${run.number}: ${verdict}</h2><p>${entrantOf(run)}</p>
<ul>${findings.map((finding) => html`<li>${finding}</li>`)}</ul>
<dl>${run.transcript.map(({ from, text }) => html`<dt>${from}</dt><dd class="${from}">${text}</dd>`)}</dl>
</template>`;
}
