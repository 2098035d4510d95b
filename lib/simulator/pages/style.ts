import { Html } from "./html";

export const STYLE = new Html(`
:root {
  color-scheme: light dark;
  font: 15px/1.5 ui-sans-serif, system-ui, sans-serif;
  --canvas: light-dark(#f6f6f8, #0c0c10); --surface: light-dark(#fff, #18181f);
  --ink: light-dark(#17171f, #ededf2); --muted: light-dark(#545565, #adadbd);
  --line: light-dark(#e5e5eb, #292933); --edge: light-dark(#8b8c9c, #676879);
  --accent: light-dark(#3d4fd8, #5061e6); --link: light-dark(#3545c7, #a3aeff);
}
* { box-sizing: border-box; margin: 0; }
body { color: var(--ink); background: var(--canvas); overflow-wrap: anywhere; }
.good { color: light-dark(#116b45, #5fd3a0); background: light-dark(#e6f6ee, #12291f); }
.warn { color: light-dark(#855000, #f0bd62); background: light-dark(#fdf4e0, #2d2410); }
.bad { color: light-dark(#b4232f, #ff949b); background: light-dark(#fdeeef, #34181c); }
.plain { color: var(--link); background: light-dark(#eef0fe, #1f2244); }
header { padding: .6rem 1rem; text-align: center; font-size: .875rem; }
main {
  display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.5rem;
  width: min(32rem, 100% - 1.5rem); margin: clamp(1rem, 7vh, 4rem) auto; padding: clamp(1.25rem, 5vw, 2.25rem);
  background: var(--surface); border: 1px solid var(--line); border-radius: 1rem;
  box-shadow: 0 8px 28px -12px rgb(16 16 32 / .16);
}
.seller { display: flex; align-items: center; gap: .75rem; }
.seller > div { flex: 1; line-height: 1.3; }
.mark { flex: none; display: grid; place-items: center; width: 2.5rem; height: 2.5rem; border-radius: .65rem; font-weight: 650; }
.badge { flex: none; padding: .15rem .65rem; border-radius: 1rem; font-size: .8rem; font-weight: 600; }
h1 { font-size: 1rem; font-weight: 500; color: var(--muted); }
.figure { font-size: 2.25rem; line-height: 1.2; font-weight: 650; letter-spacing: -.02em; }
small, dt, .quiet { color: var(--muted); }
small { display: block; font-size: .85rem; font-weight: 400; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .35rem 1.5rem; }
dd { text-align: right; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { text-align: left; font-weight: 400; }
td { padding-left: 1rem; text-align: right; white-space: nowrap; vertical-align: top; }
tbody > tr > * { padding-block: .6rem; border-block: 1px solid var(--line); }
tfoot > tr > * { padding-top: .4rem; color: var(--muted); }
tfoot > tr:last-child > * { color: var(--ink); font-weight: 600; }
.note { white-space: pre-line; }
.notice { padding: .75rem 1rem; border-radius: .65rem; }
form { display: grid; gap: .9rem; }
label { display: grid; gap: .3rem; font-size: .875rem; font-weight: 500; }
input, button { width: 100%; min-height: 2.9rem; padding: 0 .85rem; font: inherit; font-size: 16px; border-radius: .65rem; }
input { color: inherit; background: transparent; border: 1px solid var(--edge); font-weight: 400; }
button { color: #fff; background: var(--accent); border: 0; font-weight: 600; cursor: pointer; }
button:hover { filter: brightness(.92); }
button.second { color: var(--link); background: none; font-weight: 500; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
`);
