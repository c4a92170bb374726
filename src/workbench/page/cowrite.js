// Co-write: the plot stage by stage, with alternatives, another order, and forced events.

import { button, field, fill, form, html, quoted } from "./dom.js";
import { call, newestOnly } from "./server.js";
import { address, kept, level, stamp } from "./store.js";
import { tell } from "./toasts.js";

/** @import { Plot, PlotEvent, PlotStage, Problem, View } from "./types.js" */

/** @typedef {PlotStage & {commands: object[]}} Accepted A stage as it was accepted, with the commands that led to it. */
/** @typedef {{accepted: Accepted[], commands: object[]}} Draft The commands are those for the stage on offer. */

/** Only the writer changes the draft. What an edit of the level no longer allows stays in it, and comes back if that is undone. */
const draft = kept("plot", /** @type {Draft} */ ({ accepted: [], commands: [] }));
const newest = newestOnly();
const [bar, stages, state] = [html("header", { class: "bar" }), html("div", { class: "stages" }), html("div")];
const [forced, reached] = [html("input", { name: "event", required: true }), html("input", { name: "situation", required: true })];
const forcing = [
  form(() => obey({ do: "force", step: forced.value }, forced), { class: "inline" }, field("Force an event", forced), html("button", {}, "Force")),
  form(() => obey({ do: "reach", condition: reached.value }, reached), { class: "inline" }, field("Force a situation", reached), html("button", {}, "Force")),
];
const content = html("div", { class: "cowrite" }, html("div", { class: "pane" }, bar, html("div", { class: "body" }, stages)), html("aside", {}, forcing, state));
const element = html("div", { class: "whole" });

let loaded = "";
/** The state is shown after this event. */
let asked = 0;

/** The level allows this many of the draft's commands. */
let obeyed = 0;

/** @type {(command: object, input?: HTMLInputElement) => Promise<void>} */
async function obey(command, input) {
  const { accepted, commands } = draft.get();
  const next = { accepted, commands: [...commands.slice(0, obeyed), command] };
  const plot = await ask(next);
  if (plot.refusal) return tell(reasonOf(plot.refusal), true);
  if (!plot.misfit) draft.set(next);
  if (input) input.value = "";
  draw(plot);
}

/** @type {(problem: Problem) => string} */
const reasonOf = ({ message, hint }) => `${message}${hint ? `: ${hint}` : "."}`;

/** @type {(wanted: Draft, save?: boolean) => Promise<Plot>} */
function ask(wanted, save = false) {
  [loaded, stages.ariaBusy] = [stamp(), "true"];
  return call("plot", { ...wanted, state_after: asked, save }, newest()).finally(() => (stages.ariaBusy = "false"));
}

/** @type {(next?: Draft) => Promise<void>} */
async function load(next = draft.get()) {
  draft.set(next);
  draw(await ask(next));
}

/** @type {(count: number) => void} Keeps only so many stages. */
function dropAfter(count) {
  const old = draft.get();
  tell(count ? `The plot now ends with stage ${count}.` : "The plot starts again.", false, () => load(old));
  asked = 0;
  load({ accepted: old.accepted.slice(0, count), commands: [] });
}

/** @type {(stage: PlotStage) => void} */
function accept(stage) {
  const { accepted, commands } = draft.get();
  if (stage.number === accepted.length + 1) load({ accepted: [...accepted, { ...stage, commands: commands.slice(0, obeyed) }], commands: [] });
}

/** @type {() => void} Offers the last stage again, as it was accepted. */
function back() {
  const { accepted } = draft.get();
  const last = accepted.at(-1);
  if (last) load({ accepted: accepted.slice(0, -1), commands: [...last.commands, { do: "follow", steps: last.steps }] });
}

/** @type {() => Promise<void>} */
async function save() {
  const { saved } = await ask(draft.get(), true);
  location.hash = address("browse", { show: `story:${saved}` });
}

/** @type {(event: PlotEvent, index: number, events: ?PlotEvent[]) => HTMLElement} With `events`, the event can be moved among them. */
function eventLine({ number, step, caption, after }, index, events) {
  /** @type {(by: number, label: string, name: string) => HTMLElement} */
  const mover = (by, label, name) => {
    const [first, second] = [index, index + by].sort((one, other) => one - other).map((nth) => events?.[nth]);
    const numbers = events?.map((one) => (one === first ? second : one === second ? first : one)?.number);
    const isFree = first && second && !second.after.includes(first.number);
    return button(label, () => obey({ do: "order", numbers }), { disabled: !isFree, "aria-label": `Move ${name}`, "data-key": `${step} ${name}` });
  };
  const showing = { type: "button", "data-key": `state ${number}`, "aria-pressed": number === asked, title: "Show what holds after it" };
  const words = [html("span", { dir: "auto" }, caption), html("small", {}, html("code", {}, step), after.length > 0 && ` after ${after.join(", ")}`)];
  const choosing = html("button", { class: "event", ...showing, click: () => ((asked = number), load()) }, html("b", {}, number), words);
  return html("li", {}, choosing, events && [mover(-1, "↑", "earlier"), mover(1, "↓", "later")]);
}

/** @type {(stage: PlotStage, standing: "accepted" | "offered" | "waiting") => HTMLElement} A stage waits while the level does not allow it. */
function stageCard(stage, standing) {
  const [{ number, goals, abandoned, alternative, alternatives, events }, isOnOffer] = [stage, standing === "offered"];
  const words = { accepted: "accepted", offered: `on offer: alternative ${alternative} of ${alternatives}`, waiting: "accepted earlier" };
  return html(
    "section",
    { class: `card stage ${standing}`, inert: standing === "waiting" },
    html("h3", {}, `Stage ${number} `, html("span", { class: "aside" }, words[standing])),
    html("div", { class: "chips" }, goals.map((goal) => html("span", { class: "chip holding" }, goal)), abandoned.map((goal) => html("span", { class: "chip loss" }, `Given up: ${goal}`))),
    html("ol", {}, events.map((event, index) => eventLine(event, index, isOnOffer ? events : null))),
    isOnOffer && html("footer", {}, button("Accept", () => accept(stage), { class: "primary" }), button("Another way", () => obey({ do: "another" }), { disabled: alternatives < 2 })),
  );
}

/** @type {(count: number, misfit: Problem) => HTMLElement[]} Returns all that follows the stages that fit. */
function waitingCards(count, misfit) {
  const why = html("p", {}, quoted(`Stage ${count + 1} no longer fits the level: ${reasonOf(misfit)} It is kept with all that follows it, and comes back once the level allows it.`));
  const notice = html("div", { class: "close misfit", role: "status" }, why, button(`Write anew from stage ${count + 1}`, () => dropAfter(count)));
  return [notice, ...draft.get().accepted.slice(count).map((one) => stageCard(one, "waiting"))];
}

/** @type {(plot: Plot) => void} */
function draw(plot) {
  const { accepted, misfit, refusal, stage, ending, state: facts } = plot;
  obeyed = plot.obeyed;
  fill(
    bar,
    html("h2", {}, html("small", {}, "The plot"), stage || misfit ? `Stage ${accepted.length + 1}` : "Finished"),
    button("Back a stage", back, { disabled: !accepted.length || Boolean(misfit) }),
    button("Start again", () => dropAfter(0), { disabled: !draft.get().accepted.length && !draft.get().commands.length }),
    button("Save and see the storyboard", save, { disabled: !accepted.length, class: stage || misfit ? "" : "primary" }),
  );
  const refused = refusal && html("p", { class: "close" }, quoted(`A change that you made to this stage no longer fits the level: ${reasonOf(refusal)}`));
  const rest = misfit ? waitingCards(accepted.length, misfit) : [refused, stage && stageCard(stage, "offered"), ending && html("p", { class: "close" }, quoted(ending))];
  fill(stages, accepted.map((one) => stageCard(one, "accepted")), rest);
  forcing.forEach((one) => (one.hidden = Boolean(misfit)));
  (stages.querySelector(".misfit") ?? stages.lastElementChild)?.scrollIntoView({ block: "nearest" });
  forced.placeholder = stage?.events[0]?.step ?? "";
  fill(state, facts && [html("h2", {}, asked ? `After event ${asked}` : "At the start"), html("ul", { class: "facts" }, facts.map((fact) => html("li", {}, fact)))]);
}

/** @type {View} */
export const cowrite = {
  element,
  show() {
    const { is_plotted, cast, rooms } = level();
    if (!is_plotted) return fill(element, html("p", { class: "prompt" }, quoted("This level has no plot to write. Give its `story` some `inferences` or `constraints`.")));
    if (!content.parentNode) fill(element, content);
    reached.placeholder = `${cast[0].name} in ${rooms[rooms.length - 1].name}`;
    if (loaded !== stamp()) load();
  },
};
