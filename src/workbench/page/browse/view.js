// Browse: the verdict, solutions, soft-locks and stories, as storyboards and charts.

import { button, counted, field, fill, form, html, offer } from "../dom.js";
import { call, newestOnly } from "../server.js";
import { startWalk } from "../step.js";
import { MODES, address, answerStamp, snapshot, isReady, level, subjectOf } from "../store.js";
import { isCalledOff, make, wordsOf } from "../toasts.js";
import { chartFigure } from "./charts.js";
import { SolutionList } from "./list.js";
import { Reading } from "./reading.js";
import { causeCard, verdictPage } from "./verdict.js";

/** @import { Chart, Subject, View } from "../types.js" */

/** The address asks for this place. `other` is `pick` until a second storyboard is chosen. */
let place = { show: "", other: "", tab: "" };
let loaded = "";
/** @type {string[]} */
let stories = [];
const newest = newestOnly();

/** @type {(show: string) => string} While two are compared, a link chooses the second. */
const addressOf = (show) => address("browse", place.other ? { show: place.show, other: show } : { show, tab: place.tab });

const list = new SolutionList((number) => addressOf(`solution:${number}`));
const reading = new Reading((room) => list.filterBy(room));
const [findings, shelf] = [html("section", { class: "findings" }), html("div", { class: "shelf" })];
const seed = html("input", { type: "number", min: 0, value: 1, required: true });
const simulating = form(() => simulate(), { class: "inline" }, field("Seed", seed), html("button", {}, "Simulate"));
const storyList = html("section", { class: "stories" }, html("h2", {}, "Stories"), shelf, simulating);
const mode = offer(html("select", { "aria-label": "Camera of the video" }), MODES.map((name) => [name, name]));
const [bar, body] = [html("header", { class: "bar" }), html("div", { class: "body" })];

/** @type {() => Promise<void>} */
async function simulate() {
  /** @type {{name: string}} */
  const { name } = await call("simulate", seed.valueAsNumber);
  [loaded, location.hash] = ["", address("browse", { show: `story:${name}` })];
  show(new URLSearchParams({ show: `story:${name}` }));
}

/** @type {(text: string, badge: string, name: string, facts?: string) => HTMLElement} */
function item(text, badge, name, facts) {
  const kind = text === place.show ? "item own" : text === place.other ? "item other" : "item";
  const href = text === "verdict" ? address("browse", { show: text }) : addressOf(text);
  return html("a", { class: kind, href, "data-key": text, "aria-current": kind !== "item", title: name }, html("b", {}, badge), html("span", {}, name), facts && html("small", {}, facts));
}

/** @type {() => void} */
function drawSide() {
  const { verdict } = snapshot();
  const locks = verdict?.soft_locks.map(({ step, witness }, index) => item(`soft-lock:${index + 1}`, "!", step, `soft-lock after ${counted(witness, "step")}`));
  if (verdict) fill(findings, item("verdict", verdict.passes === null ? "?" : verdict.passes ? "✓" : "✗", "Verdict", "why, expectations and lints"), locks);
  findings.hidden = list.element.hidden = !level().has_goal;
  storyList.hidden = !level().has_story && !stories.length;
  simulating.hidden = !level().has_story;
  fill(shelf, stories.map((name) => item(`story:${name}`, "▶", name)));
  const numbers = [place.show, place.other].map(subjectOf).map((subject) => (subject?.kind === "solution" ? subject.number : 0));
  if (level().has_goal) list.refresh(numbers);
}

/** @type {(subject: Subject) => void} */
function drawBar(subject) {
  const [board] = reading.boards;
  const isFilmed = subject.kind === "solution" || subject.kind === "story";
  /** @type {(label: string, more: object, isOn: boolean) => HTMLElement} */
  const tab = (label, more, isOn) => html("a", { href: address("browse", { show: place.show, ...more }), "aria-current": isOn, "data-key": label }, label);
  const tabs = [tab("Panels", {}, !place.tab && !place.other), isFilmed && tab("Charts", { tab: "charts" }, Boolean(place.tab)), tab("Compare", { other: "pick" }, Boolean(place.other))];
  fill(
    bar,
    html("h2", {}, html("small", {}, `${board.rank} · ${board.measure}`), board.name),
    html("nav", { class: "segments", "aria-label": "Ways to see it" }, tabs),
    subject.kind !== "story" && button("Step through", () => startWalk(board.moves)),
    button("PDF", () => make({ make: "pdf", subject })),
    isFilmed && html("span", { class: "joined" }, button("Video", () => make({ make: "video", subject, mode: mode.value })), mode),
  );
}

/** @type {(subject: Subject, event: ?string, signal: AbortSignal) => Promise<void>} */
async function showSubject(subject, event, signal) {
  const other = subjectOf(place.other);
  await reading.load([{ text: place.show, subject }, ...(other ? [{ text: place.other, subject: other }] : [])], signal);
  /** @type {?Chart[]} */
  const charts = place.tab ? await call("charts", subject, signal) : null;
  const { soft_locks = [], causes = [] } = snapshot().verdict ?? {};
  const cause = subject.kind === "soft-lock" && causes[soft_locks[subject.number - 1].cause ?? -1];
  const prompt = place.other && !other && html("p", { class: "prompt" }, "Pick a second one from the list.");
  drawBar(subject);
  const parts = charts?.map(chartFigure) ?? [prompt, reading.element, cause && html("div", { class: "card" }, causeCard(cause, "cure it"))];
  const top = body.dataset.shown === JSON.stringify(place) ? body.scrollTop : 0;
  fill(body, parts);
  body.scrollTop = top;
  if (event !== null && body.dataset.shown !== JSON.stringify(place)) reading.reveal(event);
}

/** @type {(event: ?string) => Promise<void>} */
async function drawMain(event) {
  const [subject, other, { verdict }] = [subjectOf(place.show), subjectOf(place.other), snapshot()];
  const wanted = JSON.stringify([answerStamp(), place]);
  if (wanted === loaded) return;
  const signal = newest();
  body.ariaBusy = "true";
  if (subject ? !isReady(subject) || (other && !isReady(other)) : level().has_goal && !verdict) return;
  loaded = wanted;
  try {
    if (subject) {
      await showSubject(subject, event, signal);
    } else {
      fill(bar, html("h2", {}, html("small", {}, `Revision ${level().revision}`), verdict ? "Verdict" : "Stories"), verdict?.solvable && button("PDF of the level", () => make({ make: "pdf" })));
      fill(body, verdict ? verdictPage(verdict) : html("p", { class: "prompt" }, "Simulate a story from a seed, write one under Co-write, or make one under Play."));
    }
  } catch (error) {
    if (isCalledOff(error)) return;
    fill(bar);
    fill(body, html("p", { class: "prompt" }, wordsOf(error)));
  }
  [body.ariaBusy, body.dataset.shown] = ["false", JSON.stringify(place)];
}

/** @type {(asked: URLSearchParams) => void} */
function show(asked) {
  const { verdict, listing } = snapshot();
  const isFaulty = listing?.count === 0 || (verdict?.passes === false && place.show !== "solution:1");
  const usual = !level().has_goal || isFaulty ? "verdict" : "solution:1";
  place = { show: asked.get("show") ?? usual, other: asked.get("other") ?? "", tab: asked.get("tab") ?? "" };
  drawSide();
  drawMain(asked.get("event"));
  call("stories").then((names) => JSON.stringify(names) !== JSON.stringify(stories) && ((stories = names), drawSide()));
}

/** @type {View} */
export const browse = {
  element: html("div", { class: "browse" }, html("nav", { class: "side", "aria-label": "What to see" }, findings, list.element, storyList), html("div", { class: "pane" }, bar, body)),
  show,
  leave: () => body.ariaBusy === "true" && (newest(), (loaded = "")),
  key({ key }) {
    const subject = subjectOf(place.other) ?? subjectOf(place.show);
    if (key === "j" || key === "k") list.moveOn(subject?.kind === "solution" ? subject.number : 0, key === "j" ? 1 : -1);
    else if (key === "/") list.filterBy();
    else if (key === "c") location.hash = address("browse", { show: place.show, other: place.other ? null : "pick" });
    else return false;
    return true;
  },
};
