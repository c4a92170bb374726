// The level's text beside the views, with each error at its line. It can be edited here too.

import { button, fill, html, quoted } from "./dom.js";
import { call } from "./server.js";
import { store } from "./store.js";
import { complain } from "./toasts.js";

/** As in the style sheet, in pixels. */
const LINE_HEIGHT = 20;

const name = html("h2");
const state = html("span", { class: "aside" });
const numbers = html("pre", { class: "numbers", "aria-hidden": true });
const marks = html("div", { class: "marks" });
const text = html("textarea", { wrap: "off", spellcheck: "false", "aria-label": "The level's text", input: draw });
const sheet = html("div", { class: "sheet" }, numbers, html("div", { class: "lines" }, marks, text));
const saving = button("Save", save, { class: "primary", title: "Ctrl+S" });
const reverting = button("Revert", () => load());
const closing = button("×", () => toggleSource(), { class: "bare", "aria-label": "Close the text" });
export const source = html("aside", { class: "source", hidden: true, keydown: onKey }, html("header", {}, name, state, reverting, saving, closing), sheet);

/** The file's text when editing began, and the line that a link has led to. */
let [base, pointed] = ["", 0];

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") event.preventDefault(), save();
  if (event.key === "Escape") toggleSource();
}

/** @type {() => void} */
function save() {
  const saved = text.value;
  call("save", { base, text: saved }).then(() => ((base = saved), draw()), complain);
}

/** @type {() => void} */
function load() {
  base = store.news?.text ?? "";
  if (text.value !== base) text.value = base;
  draw();
}

/** @type {() => void} */
function draw() {
  const [lines, isEdited] = [text.value.split("\n"), text.value !== base];
  const isBehind = isEdited && store.news?.text !== base;
  state.textContent = isBehind ? "Changed elsewhere too" : isEdited ? "Not saved" : "";
  saving.disabled = reverting.disabled = !isEdited;
  numbers.textContent = lines.map((_, index) => index + 1).join("\n");
  text.rows = lines.length + 3;
  text.cols = lines.reduce((most, line) => Math.max(most, line.length), 0) + 4;
  const own = store.news?.problems.filter(({ file, line }) => line && file === store.news?.file) ?? [];
  const flags = own.map(({ is_error, line, message, hint }) =>
    html("div", { class: is_error ? "mark error" : "mark warning", "--line": line }, html("p", {}, quoted(hint ? `${message}: ${hint}` : message))),
  );
  fill(marks, pointed > 0 && html("div", { class: "mark pointed", "--line": pointed }), flags);
}

/** @type {() => void} Edits that are not saved stay. */
export function refreshSource() {
  name.textContent = store.news?.file.split(/[/\\]/).pop() ?? "";
  if (text.value === base || text.value === store.news?.text) load();
  else draw();
}

/** @type {() => boolean} */
export const hasUnsavedText = () => text.value !== base;

/** @type {() => void} */
export function toggleSource() {
  source.hidden = !source.hidden;
  if (!source.hidden) text.focus({ preventScroll: true });
}

/** @type {(line: number, takesFocus?: boolean) => void} */
export function showLine(line, takesFocus = true) {
  [source.hidden, pointed] = [false, line];
  draw();
  if (takesFocus) {
    const start = text.value.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    text.setSelectionRange(start, start);
    text.focus({ preventScroll: true });
  }
  sheet.scrollTo({ left: 0, top: line * LINE_HEIGHT - sheet.clientHeight / 3 });
}

/** @type {(line: ?number | undefined) => ?HTMLElement} */
export const lineLink = (line) => (line ? button(`line ${line}`, () => showLine(line), { class: "line", "data-key": null }) : null);
