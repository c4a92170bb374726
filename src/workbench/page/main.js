// The shell: the verdict, the tabs, and which view is shown.

import { browse } from "./browse/view.js";
import { cowrite } from "./cowrite.js";
import { direct } from "./direct/view.js";
import { button, counted, fill, html, isTyped } from "./dom.js";
import { help } from "./help.js";
import { notices, refreshNotices } from "./notices.js";
import { play } from "./play/view.js";
import { followStatus } from "./server.js";
import { hasUnsavedText, refreshSource, showLine, source, toggleSource } from "./source.js";
import { step } from "./step.js";
import { address, store } from "./store.js";
import { complain, toasts } from "./toasts.js";

/** @import { Snapshot, Status, View } from "./types.js" */

/** @type {[name: string, label: string, view: View][]} */
const VIEWS = [["browse", "Browse", browse], ["step", "Step through", step], ["direct", "Direct", direct], ["cowrite", "Co-write", cowrite], ["play", "Play", play]];

const title = html("h1", {}, "levelboard");
const verdict = html("a", { class: "verdict", href: address("browse", { show: "verdict" }), role: "status" });
const tabs = VIEWS.map(([name, label], index) => html("a", { href: address(name), title: `Alt+${index + 1}`, "data-view": name }, label));
const tools = [button("Text", toggleSource, { title: "Alt+0" }), button("?", () => help.showModal(), { "aria-label": "Keys" })];
const main = html("main");
fill(document.body, html("header", { class: "top" }, title, verdict, html("nav", { "aria-label": "Views" }, tabs), tools), notices, main, source, toasts, help);

/** @type {?View} */
let current = null;

/** @type {() => void} */
function showView() {
  if (!store.status?.snapshot) return;
  const [, name, place] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  const index = Math.max(0, VIEWS.findIndex(([own]) => own === name));
  const view = VIEWS[index][2];
  tabs.forEach((tab, nth) => tab.setAttribute("aria-current", nth === index ? "page" : "false"));
  // Each tab leads back to where it was left.
  tabs[index].hash = location.hash || address("browse");
  if (view !== current) {
    current?.leave?.();
    fill(main, (current = view).element);
  }
  view.show(new URLSearchParams(place));
}

/** @type {(snapshot: Snapshot) => [tone: string, words: string]} */
function inBrief({ level, verdict, listing }) {
  if (!level.has_goal) return ["plain", "A story, with no goal"];
  if (!verdict) return ["waiting", "Checking…"];
  const broken = verdict.expectations.filter(({ holds }) => holds === false).length;
  const facts = [
    verdict.open_questions && `${counted(verdict.open_questions.length, "open question")} · if guessed right`,
    verdict.solvable === false && "cannot be won",
    verdict.solvable && verdict.passes === null && "can be won",
    verdict.solvable && listing && `${listing.complete ? "" : "at least "}${counted(listing.count, "solution")}`,
    verdict.soft_locks.length > 0 && `${verdict.complete ? "" : "at least "}${counted(verdict.soft_locks.length, "soft-lock")}`,
    broken > 0 && counted(broken, "broken expectation"),
  ];
  const open = verdict.is_draft ? ["waiting", "Checking…"] : ["undecided", "Undecided"];
  const [tone, word] = verdict.passes === null ? open : verdict.passes ? ["passes", "Passes"] : ["fails", "Fails"];
  return [tone, [word, ...facts].filter(Boolean).join(" · ")];
}

/** @type {(status: ?Status) => void} */
function hear(status) {
  const hadErrors = store.status?.problems.some(({ is_error }) => is_error);
  store.status = status ?? store.status;
  refreshNotices(status !== null);
  if (!status) return;
  refreshSource();
  const error = status.problems.find(({ is_error, file }) => is_error && file === status.file);
  if (error?.line && !hadErrors && (!source.hidden || !status.snapshot)) showLine(error.line, false);
  const [tone, words] = status.snapshot ? inBrief(status.snapshot) : ["waiting", status.is_working ? "Reading…" : "Cannot be read"];
  [verdict.className, verdict.textContent] = [`verdict ${tone}`, words];
  title.textContent = status.snapshot?.level.title ?? status.file;
  document.title = `${title.textContent} · levelboard`;
  showView();
}

document.addEventListener("keydown", (event) => {
  const digit = event.altKey && !event.ctrlKey && /^Digit[0-5]$/.test(event.code) ? Number(event.code.at(-1)) : null;
  if (digit === 0) toggleSource();
  else if (digit) location.hash = tabs[digit - 1].hash;
  else if (event.altKey || event.ctrlKey || event.metaKey || isTyped(event) || help.open) return;
  else if (event.key === "?") help.showModal();
  else if (!current?.key?.(event)) return;
  event.preventDefault();
});
addEventListener("hashchange", showView);
addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
addEventListener("unhandledrejection", (event) => (event.preventDefault(), complain(event.reason)));
followStatus(hear);
