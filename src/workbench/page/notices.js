// What stands over every view: the errors of the last save, and what it gained and lost.

import { button, counted, fill, html, quoted } from "./dom.js";
import { lineLink } from "./source.js";
import { address, store } from "./store.js";

/** @import { Difference, Problem, Some } from "./types.js" */

const MAX_PROBLEMS = 4;

export const notices = html("div", { class: "notices", "aria-live": "polite" });

/** The user has closed the notices with these keys. */
const dismissed = new Set();
let shown = "";

/** @type {(problem: Problem) => HTMLElement} */
function problemLine({ message, hint, file, line }) {
  const place = !line ? null : file === store.status?.file ? lineLink(line) : html("code", {}, `${file}:${line}`);
  return html("li", {}, place, " ", quoted(message), hint && html("span", { class: "aside" }, " – ", quoted(hint)));
}

/** @type {(kind: string, title: string, key: ?string, body: HTMLElement) => HTMLElement} A notice with a `key` can be closed. */
function notice(kind, title, key, body) {
  const close = () => (dismissed.add(key), refreshNotices(true));
  const closing = key !== null && button("×", close, { class: "bare", "aria-label": "Close" });
  return html("section", { class: `notice ${kind}` }, html("h2", {}, title), body, closing);
}

/** @type {(problems: Problem[]) => HTMLElement} */
const problemList = (problems) =>
  html("ul", {}, problems.slice(0, MAX_PROBLEMS).map(problemLine), problems.length > MAX_PROBLEMS && html("li", {}, `… and ${problems.length - MAX_PROBLEMS} more`));

/** @type {(difference: Difference) => HTMLElement} */
function changeList({ complete, solutions, soft_locks, approaches, costs }) {
  /** @type {(some: Some, tone: string, noun: string, verb: string) => HTMLElement | false} */
  const line = ({ count, first }, tone, noun, verb) => {
    const names = first.map(({ name, number, cost, was }) => {
      const words = was === undefined ? name : `${name}: ${was} → ${cost}`;
      return html(number ? "a" : "span", { class: `chip ${tone}`, href: number && address("browse", { show: `solution:${number}` }) }, words);
    });
    return count > 0 && html("li", {}, html("b", {}, `${counted(count, noun)} ${verb}`), names, count > first.length && "…");
  };
  const lines = [
    line(solutions.gained, "gain", "solution", "gained"),
    line(solutions.lost, "loss", "solution", "lost"),
    line(soft_locks.gained, "loss", "soft-lock", "gained"),
    line(soft_locks.lost, "gain", "soft-lock", "gone"),
    line(approaches.gained, "gain", "approach", "gained"),
    line(approaches.lost, "loss", "approach", "lost"),
    line(costs, "plain", "cost", "changed"),
  ].filter(Boolean);
  const rest = !complete ? "A limit was reached, so there may be more." : !lines.length && "The solutions and soft-locks are the same.";
  return html("ul", { class: "changes" }, lines, rest && html("li", {}, rest));
}

/** @type {(isReached: boolean) => void} */
export function refreshNotices(isReached) {
  const [problems, snapshot] = [store.status?.problems ?? [], store.status?.snapshot];
  const [errors, warnings] = [true, false].map((wanted) => problems.filter(({ is_error }) => is_error === wanted));
  const [ofWarnings, difference] = [JSON.stringify(warnings), errors.length ? null : snapshot?.difference];
  const ofDifference = `${snapshot?.level.revision}`;
  const all = JSON.stringify([isReached, problems, difference, ofDifference, dismissed.size]);
  if (all === shown) return;
  shown = all;
  const behind = snapshot ? " · the last good result is shown" : "";
  fill(
    notices,
    !isReached && notice("errors", "The workbench has stopped", null, html("p", {}, "Start it again, and this page goes on.")),
    errors.length > 0 && notice("errors", counted(errors.length, "error") + behind, null, problemList(errors)),
    warnings.length > 0 && !dismissed.has(ofWarnings) && notice("warnings", counted(warnings.length, "warning"), ofWarnings, problemList(warnings)),
    difference && !dismissed.has(ofDifference) && notice("difference", "Since the last save", ofDifference, changeList(difference)),
  );
}
