// The level's text beside the views, with each error at its line. It can be edited here too, and whatever changes in the
// file meanwhile is merged into the edits that are not saved.

import { button, fill, html, quoted } from "./dom.js";
import { CONFLICT, merged } from "./merge.js";
import { call } from "./server.js";
import { kept, store } from "./store.js";
import { complain, tell } from "./toasts.js";

/** A line is this many pixels high, as in the style sheet. */
const LINE_HEIGHT = 20;

const name = html("h2");
const state = html("span", { class: "aside" });
const numbers = html("pre", { class: "numbers", "aria-hidden": true });
const marks = html("div", { class: "marks" });
const text = html("textarea", { wrap: "off", spellcheck: "false", "aria-label": "The level's text", input: onInput });
const sheet = html("div", { class: "sheet" }, numbers, html("div", { class: "lines" }, marks, text));
const saving = button("Save", save, { class: "primary", title: "Ctrl+S" });
const reverting = button("Revert", () => swapDraft(null));
const restoring = button("Undo revert", () => swapDraft(reverted));
const closing = button("×", () => toggleSource(), { class: "bare", "aria-label": "Close the text" });
export const source = html("aside", { class: "source", hidden: true, keydown: onKey }, html("header", {}, name, state, restoring, reverting, saving, closing), sheet);

/** @typedef {{base: string, text: string}} Draft The text as it was last typed, and the file's text that it was typed over. */

const draft = kept("draft", /** @type {?Draft} */ (null));
/** @type {?Draft} */
let reverted = null;
/** The pane has taken in the file's text as `base`, and `heard` is the path and text of the last status. */
let [base, heard] = ["", ""];
/** A link has led to this line. */
let pointed = 0;
let isSaving = false;

/** @type {(event: KeyboardEvent) => void} */
function onKey(event) {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") event.preventDefault(), save();
  if (event.key === "Escape") toggleSource();
}

/** @type {() => void} */
function onInput() {
  draft.set(hasUnsavedText() ? { base, text: text.value } : null);
  draw();
}

/** @type {() => number} Returns the first line that both this page and another writer have changed, or 0. */
const conflictLine = () => text.value.split("\n").indexOf(CONFLICT.trim()) + 1;

/** @type {() => Promise<void>} */
async function save() {
  const saved = text.value;
  if (isSaving || !hasUnsavedText()) return;
  if (conflictLine()) return showLine(conflictLine()), tell("The file has changed these lines too. Keep what you want of both, and take out the markers.", true);
  isSaving = true;
  try {
    await call("save", { base, text: saved });
    [base, reverted] = [saved, null];
    onInput();
  } catch (error) {
    heard = "";
    complain(error);
  }
  isSaving = false;
  refreshSource();
}

/** @type {(next: ?Draft) => void} */
function swapDraft(next) {
  reverted = draft.get();
  draft.set(next);
  load();
  text.focus({ preventScroll: true });
}

/** @type {() => void} Shows the file's text, with the draft merged into it. */
function load() {
  const [own, before, caret] = [draft.get(), text.value, text.selectionStart];
  base = store.status?.text ?? "";
  const after = own ? merged(own.base, own.text, base) : base;
  if (after !== before) {
    const place = after.startsWith(before.slice(0, caret)) ? caret : Math.max(0, caret + after.length - before.length);
    text.value = after;
    text.setSelectionRange(place, place);
  }
  if (!hasUnsavedText()) draft.set(null);
  // Edits from an earlier visit must not wait unseen.
  else if (!before) source.hidden = false;
  draw();
}

/** @type {() => void} */
function draw() {
  const [lines, isEdited, conflict] = [text.value.split("\n"), hasUnsavedText(), conflictLine()];
  fill(state, conflict ? ["Changed elsewhere too, at ", lineLink(conflict)] : isEdited && "Not saved");
  saving.disabled = reverting.disabled = !isEdited;
  restoring.hidden = isEdited || !reverted;
  numbers.textContent = lines.map((_, index) => index + 1).join("\n");
  text.rows = lines.length + 3;
  text.cols = lines.reduce((most, line) => Math.max(most, line.length), 0) + 4;
  const own = store.status?.problems.filter(({ file, line }) => line && file === store.status?.file) ?? [];
  const flags = own.map(({ is_error, line, message, hint }) =>
    html("div", { class: is_error ? "mark error" : "mark warning", "--line": line }, html("p", {}, quoted(hint ? `${message}: ${hint}` : message))),
  );
  fill(marks, pointed > 0 && html("div", { class: "mark pointed", "--line": pointed }), flags);
}

/** @type {() => void} Edits that are not saved stay. The status after our own save waits until that save is known to be done. */
export function refreshSource() {
  const status = JSON.stringify([store.status?.path, store.status?.text]);
  name.textContent = store.status?.file.split(/[/\\]/).pop() ?? "";
  if (isSaving || status === heard) return draw();
  heard = status;
  load();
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
