// Step through: the designer's own way, one step at a time, with what each would lead to.

import { button, field, fill, form, html, quoted } from "./dom.js";
import { boardOf, knownBoard, panelCard, picture } from "./panels.js";
import { Plan } from "./plan.js";
import { call, newestOnly } from "./server.js";
import { lineLink, showLine } from "./source.js";
import { address, snapshot, kept, level, stamp } from "./store.js";
import { make, tell } from "./toasts.js";

/** @import { Move, Option, Position, Subject, View } from "./types.js" */

/** The searches get these seconds at first, on a second try, and when the user asks for more. */
const PATIENCE = [0.3, 4, 60];

/** This keeps all the moves, and how many of them are made. The rest can be redone. */
const walk = kept("walk", { moves: /** @type {Move[]} */ ([]), made: 0 });
const newest = newestOnly();
const plan = new Plan({ door: showLine });
const [bar, options, scene] = [html("header", { class: "bar" }), html("div", { class: "options" }), html("div", { class: "scene" })];
const [trail, facts] = [html("ol", { class: "trail", "aria-label": "The steps so far" }), html("ul", { class: "facts" })];
const change = html("input", { name: "change", placeholder: "ann has key", required: true });
const changing = form(() => changeWorld(), { class: "inline" }, field("Change the world", change), html("button", {}, "Apply"));
const left = html("section", { class: "side" }, html("h2", {}, "Possible steps"), options);
const right = html("aside", {}, plan.element, changing, html("h2", {}, "What holds"), facts);
const content = html("div", { class: "step" }, left, html("div", { class: "pane" }, bar, html("div", { class: "body" }, scene), trail), right);
const element = html("div", { class: "whole" });

/** @type {?Position} The position is `null` while that after the last move is awaited. */
let position = null;
let loaded = "";

/** @type {() => Move[]} */
const made = () => walk.get().moves.slice(0, walk.get().made);

/** @type {(count: number) => Subject} */
const turn = (count) => ({ kind: "turn", moves: walk.get().moves.slice(0, count) });

/** @type {(moves: Move[], count?: number) => void} */
function goTo(moves, count = moves.length) {
  walk.set({ moves, made: Math.max(0, Math.min(count, moves.length)) });
  position = null;
  load();
}

/** @type {(moves: Move[]) => void} */
export function startWalk(moves) {
  const old = walk.get();
  if (old.moves.length) tell("Your walk has made way for a new one.", false, () => goTo(old.moves, old.made));
  walk.set({ moves, made: moves.length });
  [loaded, position] = ["", null];
  if (content.isConnected) load();
  else location.hash = address("step");
}

/** @type {() => Promise<void>} */
async function changeWorld() {
  const moves = [...made(), { change: change.value }];
  /** @type {Position} */
  const { refusal } = await call("position", { moves });
  if (refusal) return tell(`${refusal.message}${refusal.hint ? `: ${refusal.hint}` : "."}`, true);
  change.value = "";
  goTo(moves);
}

/** @type {(option: Option, here: Position) => [tone: string, words: string]} */
function markOf({ standing, total, is_cheapest }, { standing: now, finish }) {
  if (standing === "won") return ["gain", `wins · cost ${total}`];
  if (standing === "game-over") return ["over", "game over"];
  if (standing === "stuck") return ["loss", now === "winnable" ? "soft-lock" : "cannot win"];
  if (!standing) return ["plain", "not yet known"];
  const more = is_cheapest && finish?.is_cheapest ? total - finish.total : null;
  return more === 0 ? ["gain", `still winning · cost ${total}`] : ["holding", `still winning · cost ${is_cheapest ? "" : "≤ "}${total}`];
}

/** @type {(here: Position) => [tone: string, words: string]} */
function standingOf({ standing, finish }) {
  if (finish) return ["passes", `Can be won, at a cost of ${finish.is_cheapest ? "" : "at most "}${finish.total}`];
  if (standing === "won") return ["passes", "Won"];
  if (standing === "game-over") return ["fails", "Game over"];
  return standing === "stuck" ? ["fails", "Stuck: it cannot be won from here"] : ["undecided", "Not yet known"];
}

/** @type {(here: Position, isSearching: boolean) => void} */
function draw(here, isSearching) {
  const [[tone, words], { moves, made: count }] = [standingOf(here), walk.get()];
  fill(
    bar,
    html("h2", { class: `standing ${tone}`, role: "status" }, html("small", {}, `Step ${count} · cost so far ${here.cost}`), words),
    button("Undo", () => goTo(moves, count - 1), { disabled: !count, title: "U" }),
    button("Start again", () => startWalk([]), { disabled: !moves.length }),
    button("Let the planner finish", finish, { disabled: !here.finish, title: "F" }),
    button("Keep as storyboard", () => make({ make: "pdf", subject: { kind: "walk", moves: made() } }), { disabled: !count }),
    button("Keep as expectation", () => call("expect", { moves: made() }).then(() => tell("It is now under `expect` in the level.")), { disabled: !count }),
  );
  const rows = here.options.map((option, index) => {
    const [tone, words] = markOf(option, here);
    const attributes = { type: "button", "data-key": index + 1, "data-step": "step" in option.move && option.move.step, click: () => take(index) };
    const choosing = html("button", attributes, html("kbd", {}, index < 9 ? index + 1 : "·"), html("span", { dir: "auto" }, option.caption), html("span", { class: `chip ${tone}` }, words));
    return html("div", { class: "option" }, choosing, lineLink(option.line));
  });
  const searching = isUnsure(here) && button(isSearching ? "Searching…" : "Search longer", () => load(PATIENCE.slice(2)), { disabled: isSearching });
  fill(options, rows, !rows.length && html("p", { class: "aside" }, "There are none."), searching);
  fill(facts, here.facts.map((fact) => html("li", {}, fact)));
  const { cast, things } = level();
  const tokens = [...cast, ...things.map((thing) => ({ ...thing, isThing: true }))].map((one) => ({ ...one, room: here.rooms[one.name] ?? -1 }));
  plan.reset(level());
  plan.place(tokens);
  plan.light(tokens.filter(({ is_hero }) => is_hero).map(({ room }) => room));
}

/** @type {(here: Position) => boolean} */
const isUnsure = ({ standing, options }) => !standing || options.some((option) => !option.standing || !option.is_cheapest);

/** @type {() => void} */
function drawTrail() {
  const { moves, made: count } = walk.get();
  const frames = [null, ...moves].map((move, index) => {
    const [panel, words] = [knownBoard(turn(index))?.panels[0], !move ? "The start" : "step" in move ? move.step : move.change];
    const attributes = { type: "button", "data-key": `after ${index}`, "aria-current": index === count, class: index > count ? "undone" : "", title: words };
    return html("li", {}, html("button", { ...attributes, click: () => goTo(moves, index) }, panel ? picture(panel) : html("i"), html("span", {}, `${index} · ${words}`)));
  });
  fill(trail, frames);
}

/** @type {(signal: AbortSignal) => Promise<void>} Fetches the last turn first, and then the others for the trail. */
async function loadPanels(signal) {
  const { moves, made: count } = walk.get();
  scene.ariaBusy = "true";
  const { panels } = await boardOf(turn(count), signal);
  signal.throwIfAborted();
  const [last, { soft_locks = [] }] = [moves[count - 1], snapshot().verdict ?? {}];
  const lock = soft_locks.findIndex(({ step }) => position?.standing === "stuck" && last && "step" in last && step === last.step);
  const why = lock >= 0 && html("p", { class: "close" }, quoted(`\`${soft_locks[lock].step}\` is a soft-lock. `), html("a", { href: address("browse", { show: `soft-lock:${lock + 1}` }) }, "See why, and what cures it"));
  fill(scene, why, panels.map((panel, index) => panelCard(panel, index ? "then" : count)));
  scene.ariaBusy = "false";
  drawTrail();
  trail.children[count]?.scrollIntoView({ block: "nearest", inline: "center" });
  for (let earlier = count - 1; earlier >= Math.max(0, count - 60); earlier--) {
    if (!knownBoard(turn(earlier))) await boardOf(turn(earlier), signal), drawTrail();
  }
}

/** @type {(patiences?: number[]) => Promise<void>} */
async function load(patiences = PATIENCE.slice(0, 2)) {
  const signal = newest();
  loaded = stamp();
  if (position) draw(position, true);
  for (const [round, patience] of patiences.entries()) {
    /** @type {Position} */
    const here = await call("position", { moves: made(), patience }, signal);
    if (here.refusal) {
      tell(`The walk no longer fits the level: ${here.refusal.message}.`, true);
      return goTo(walk.get().moves, here.made);
    }
    draw((position = here), round + 1 < patiences.length);
    if (round === 0) loadPanels(signal);
    if (!isUnsure(here)) return;
  }
}

/** @type {(index: number) => void} */
function take(index) {
  if (position?.options[index]) goTo([...made(), position.options[index].move]);
}

/** @type {() => void} */
function finish() {
  if (position?.finish) goTo([...made(), ...position.finish.moves]);
}

/** @type {View} */
export const step = {
  element,
  show() {
    const { has_goal, cast, things } = level();
    if (!has_goal) return fill(element, html("p", { class: "prompt" }, "This level has no goal to step toward. Try Play or Co-write."));
    if (!content.parentNode) fill(element, content);
    change.placeholder = cast[0] && things[0] ? `${cast[0].name} has ${things[things.length - 1].name}` : change.placeholder;
    if (loaded !== stamp()) goTo(walk.get().moves, walk.get().made);
  },
  leave: () => (newest(), (loaded = "")),
  key({ key }) {
    if (/^[1-9]$/.test(key)) take(Number(key) - 1);
    else if (key === "u") goTo(walk.get().moves, walk.get().made - 1);
    else if (key === "f") finish();
    else return false;
    return true;
  },
};
