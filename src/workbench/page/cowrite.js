// Co-write: the plot stage by stage, with alternatives, another order, and forced events.

import { button, field, fill, form, html, quoted } from "./dom.js";
import { call, newestOnly } from "./server.js";
import { address, kept, level, stamp } from "./store.js";
import { tell } from "./toasts.js";

/** @import { Plot, PlotEvent, PlotStage, View } from "./types.js" */

const commands = kept("plot", /** @type {object[]} */ ([]));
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
/** The event after which the state is shown. */
let asked = 0;

/** @type {(command: object, input?: HTMLInputElement) => Promise<void>} */
async function obey(command, input) {
  const all = [...commands.get(), command];
  if ((await load(all)).obeyed === all.length && input) input.value = "";
}

/** @type {(all: object[], save?: boolean) => Promise<Plot>} */
async function load(all, save = false) {
  [loaded, stages.ariaBusy] = [stamp(), "true"];
  /** @type {Plot} */
  const plot = await call("plot", { commands: all, state_after: asked, save }, newest()).finally(() => (stages.ariaBusy = "false"));
  commands.set(all.slice(0, plot.obeyed));
  if (plot.refusal) tell(`${plot.refusal.message}${plot.refusal.hint ? `: ${plot.refusal.hint}` : "."}`, true);
  if (plot.saved) location.hash = address("browse", { show: `story:${plot.saved}` });
  draw(plot);
  return plot;
}

/** @type {(event: PlotEvent, index: number, events: ?PlotEvent[]) => HTMLElement} With `events`, it can be moved among them. */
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
  const choosing = html("button", { class: "event", ...showing, click: () => ((asked = number), load(commands.get())) }, html("b", {}, number), words);
  return html("li", {}, choosing, events && [mover(-1, "↑", "earlier"), mover(1, "↓", "later")]);
}

/** @type {(stage: PlotStage, isOnOffer: boolean) => HTMLElement} */
function stageCard({ number, goals, abandoned, alternative, alternatives, events }, isOnOffer) {
  return html(
    "section",
    { class: isOnOffer ? "card stage offered" : "card stage" },
    html("h3", {}, `Stage ${number} `, html("span", { class: "aside" }, isOnOffer ? `on offer: alternative ${alternative} of ${alternatives}` : "accepted")),
    html("div", { class: "chips" }, goals.map((goal) => html("span", { class: "chip holding" }, goal)), abandoned.map((goal) => html("span", { class: "chip loss" }, `Given up: ${goal}`))),
    html("ol", {}, events.map((event, index) => eventLine(event, index, isOnOffer ? events : null))),
    isOnOffer && html("footer", {}, button("Accept", () => obey({ do: "accept" }), { class: "primary" }), button("Another way", () => obey({ do: "another" }), { disabled: alternatives < 2 })),
  );
}

/** @type {(plot: Plot) => void} */
function draw({ accepted, stage, ending, state: facts }) {
  fill(
    bar,
    html("h2", {}, html("small", {}, "The plot"), stage ? `Stage ${stage.number}` : "Finished"),
    button("Back a stage", () => obey({ do: "back" }), { disabled: !accepted.length }),
    button("Start again", () => ((asked = 0), load([])), { disabled: !commands.get().length }),
    button("Save and see the storyboard", () => load(commands.get(), true), { disabled: !accepted.length, class: stage ? "" : "primary" }),
  );
  fill(stages, accepted.map((one) => stageCard(one, false)), stage && stageCard(stage, true), ending && html("p", { class: "close" }, quoted(ending)));
  stages.lastElementChild?.scrollIntoView({ block: "nearest" });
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
    if (loaded !== stamp()) load(commands.get());
  },
};
