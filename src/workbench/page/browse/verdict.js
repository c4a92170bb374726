// The verdict in full: why-not, soft-locks, expectations and lints, each with its lines and its panels.

import { counted, html, quoted } from "../dom.js";
import { lineLink } from "../source.js";
import { address } from "../store.js";

/** @import { Cause, Expectation, Remark, Verdict } from "../types.js" */

/** @type {(remark: Remark) => import("../dom.js").Child[]} */
const said = ({ text, line }) => [...quoted(text), " ", lineLink(line)];

/** @type {(cause: Cause, cure: string) => HTMLElement} */
export function causeCard({ summary, reasons, repairs }, cure) {
  return html(
    "div",
    { class: "cause" },
    html("h3", {}, quoted(summary)),
    html("ol", { class: "chain" }, reasons.map((reason) => html("li", { "--depth": reason.depth }, said(reason)))),
    repairs.length > 0 && html("h4", {}, `Any one of these is proved to ${cure}`),
    html("ul", { class: "repairs" }, repairs.map((repair) => html("li", {}, said(repair)))),
  );
}

/** @type {(expectation: Expectation, index: number) => HTMLElement} */
function expectationLine(expectation, index) {
  const { holds, finding, counter_example } = expectation;
  const [tone, word] = holds === null ? ["plain", "undecided"] : holds ? ["gain", "holds"] : ["loss", "broken"];
  const plan = counter_example && html("a", { href: address("browse", { show: `breach:${index + 1}` }) }, "See that plan");
  return html("li", {}, html("span", { class: `chip ${tone}` }, word), " ", said(expectation), finding && html("p", { class: "aside" }, quoted(finding), " ", plan));
}

/** @type {(verdict: Verdict, cause: ?number) => HTMLElement} */
function softLocksOf({ soft_locks, causes }, cause) {
  const items = soft_locks.flatMap((lock, index) => {
    const ending = lock.ending === "game-over" ? "every way on is game over" : lock.ending && "the player is left wandering";
    const facts = [`after ${counted(lock.witness, "step")}`, ending, lock.accepted && "accepted"].filter(Boolean).join(" · ");
    const link = html("a", { href: address("browse", { show: `soft-lock:${index + 1}` }) }, html("code", {}, lock.step));
    return lock.cause === cause ? [html("li", {}, link, " ", html("span", { class: "aside" }, facts), " ", lineLink(lock.line))] : [];
  });
  return html("div", { class: "card" }, html("ul", { class: "locks" }, items), cause !== null && causeCard(causes[cause], "cure it"));
}

/** @type {(verdict: Verdict) => HTMLElement} */
export function verdictPage(verdict) {
  const { headline, stopped, advice, is_draft, solvable, fastest, cheapest_found, soft_locks, causes, expectations, lints, open_questions = [] } = verdict;
  /** @type {(title: string, parts: HTMLElement[]) => HTMLElement | false} */
  const section = (title, parts) => parts.length > 0 && html("section", {}, html("h2", {}, title), parts);
  /** @type {(items: HTMLElement[]) => HTMLElement[]} */
  const listed = (items) => (items.length ? [html("ul", { class: "card remarks" }, items)] : []);
  return html(
    "div",
    { class: "report" },
    html("p", { class: "headline" }, headline, fastest !== null && ` The fastest plan costs ${fastest}.`, cheapest_found !== null && ` The cheapest plan found costs ${cheapest_found}.`),
    stopped && html("p", {}, is_draft ? "This is what is known so far. The search goes on." : `The search met its ${stopped.replace("-", " ")}. ${advice}`),
    section("Open questions", listed(open_questions.map(({ question, guess, line }, index) => html("li", {}, `${index + 1}. `, said({ text: question, line }), guess && html("p", { class: "aside" }, "Guess: ", quoted(guess)))))),
    section("Why not", solvable === false ? causes.map((cause) => html("div", { class: "card" }, causeCard(cause, "make it winnable"))) : []),
    section("Soft-locks", [...new Set(soft_locks.map(({ cause }) => cause))].map((cause) => softLocksOf(verdict, cause))),
    section("Expectations", listed(expectations.map(expectationLine))),
    section("Lints", listed(lints.map((lint) => html("li", {}, said(lint))))),
  );
}
