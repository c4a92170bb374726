// The shell: the verdict, the tabs, and which view is shown.

import { browse } from "./browse/view.js";
import { cowrite } from "./cowrite.js";
import { direct } from "./direct/view.js";
import { button, counted, fill, html, isTyped } from "./dom.js";
import { help } from "./help.js";
import { notices, refreshNotices } from "./notices.js";
import { play } from "./play/view.js";
import { followNews } from "./server.js";
import { hasUnsavedText, refreshSource, showLine, source, toggleSource } from "./source.js";
import { step } from "./step.js";
import { address, store } from "./store.js";
import { complain, toasts } from "./toasts.js";

/** @import { Edition, News, View } from "./types.js" */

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
  if (!store.news?.edition) return;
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

/** @type {(edition: Edition) => [tone: string, words: string]} */
function inBrief({ level, verdict, listing }) {
  if (!level.has_goal) return ["plain", "A story, with no goal"];
  if (!verdict) return ["waiting", "Checking…"];
  const broken = verdict.expectations.filter(({ holds }) => holds === false).length;
  const facts = [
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

/** @type {(news: ?News) => void} */
function hear(news) {
  const hadErrors = store.news?.problems.some(({ is_error }) => is_error);
  store.news = news ?? store.news;
  refreshNotices(news !== null);
  if (!news) return;
  refreshSource();
  const error = news.problems.find(({ is_error, file }) => is_error && file === news.file);
  if (error?.line && !hadErrors && (!source.hidden || !news.edition)) showLine(error.line, false);
  const [tone, words] = news.edition ? inBrief(news.edition) : ["waiting", news.is_working ? "Reading…" : "Cannot be read"];
  [verdict.className, verdict.textContent] = [`verdict ${tone}`, words];
  title.textContent = news.edition?.level.title ?? news.file;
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
followNews(hear);
