// Play: walk a character, or haunt the level, in real time. The game runs only while its frames are asked for.

import { button, capitalised, clock, field, fill, form, html, offer, quoted } from "../dom.js";
import { Screen } from "../screen.js";
import { call, callForFrame } from "../server.js";
import { MODES, address, level, stamp } from "../store.js";
import { complain } from "../toasts.js";
import { Controls } from "./controls.js";
import { Hud, nearest } from "./hud.js";

/** @import { Report, View } from "../types.js" */

/** A frame lasts at least this many milliseconds, and a hint shows for this many. */
const [SHORTEST_FRAME, HINT_TIME] = [15, 2500];
/** @type {Record<string, string>} */
const HOW = {
  cinematic: "Click to walk or act.",
  "first-person": "Click the picture, then look with the mouse and walk with W A S D. Esc frees the mouse.",
  "third-person": "Click the picture, then look with the mouse and walk with W A S D. Esc frees the mouse.",
  godlike: "Click to walk or act. Drag to pan, right-drag to orbit, and scroll to zoom.",
  fixed: "Click to walk or act.",
};

/** @type {?{number: number, hud: Hud, stamp: string, report: ?Report}} */
let game = null;
let [isRunning, hinted, curtained] = [false, 0, ""];

const screen = new Screen(960, { tabindex: 0, "aria-label": "The game" });
const controls = new Controls(screen.canvas);
const who = html("select", { name: "character" });
const seed = html("input", { name: "seed", type: "number", min: 0, value: 1, required: true });
const firstMode = offer(html("select", { name: "mode" }), MODES.map((name) => [name, name.replace("-", " ")]));
const lead = html("p", {}, "Walk any character by the level's own rules while the others pursue their goals, or move things and whisper as a ghost. Each game can be saved as a story.");
const setup = form(() => start(), { class: "card setup" }, html("h2", {}, "Play the level"), lead, field("As", who), field("Camera", firstMode), field("Seed", seed), html("button", { class: "primary" }, "Start"));
const modes = MODES.map((mode) => button(mode.replace("-", " "), () => (controls.switchTo(mode), screen.canvas.focus()), { "data-mode": mode }));
const [title, status, how] = [html("h2"), html("output"), html("span", { class: "aside" })];
const [subtitle, hint, prompt, curtain] = ["subtitle", "hint", "nearest", "curtain"].map((kind) => html("div", { class: kind, dir: "auto" }));
const ending = button("End", () => controls.send({ do: "stop" }));
const bar = html("header", { class: "bar" }, title, html("div", { class: "segments" }, modes), button("Save", save), ending);
const picture = html("div", { class: "screen" }, screen.canvas, subtitle, hint, prompt, curtain);
const pane = html("div", { class: "pane" }, bar, html("div", { class: "monitors" }, picture), html("div", { class: "transport" }, status, how));
const element = html("div", { class: "whole" }, setup);
firstMode.value = "third-person";

/** @type {() => Promise<void>} */
async function start() {
  const player = level().cast.find(({ name }) => name === who.value) ?? null;
  /** @type {{game: number, tones: string[]}} */
  const started = await call("start-play", { character: player?.name, mode: firstMode.value, seed: seed.valueAsNumber });
  controls.take(0);
  controls.mode = firstMode.value;
  game = { number: started.game, hud: new Hud(level(), player, started.tones, (command) => controls.send(command)), stamp: stamp(), report: null };
  fill(title, html("small", {}, "Playing as"), player ? capitalised(player.label) : "A ghost");
  fill(element, html("div", { class: "play" }, pane, game.hud.element));
  screen.canvas.focus();
  if (!isRunning) run();
}

/** @type {() => void} A game that has ended asks for no more frames by itself, but its last save may have failed. */
function save() {
  controls.send({ do: "save" });
  if (game && !isRunning) (game.report = null), run();
}

/** @type {() => void} */
function leaveGame() {
  game = null;
  fill(element, setup);
  who.focus();
}

/** @type {(element: HTMLElement, text: string) => void} */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(report: Report) => void} */
function drawCurtain({ ending: end, saved }) {
  if (curtained === (curtained = JSON.stringify([game?.number, end, saved]))) return;
  const seeing = saved && html("a", { href: address("browse", { show: `story:${saved.name}` }) }, "See its storyboard");
  const files = saved && html("p", {}, quoted(`Saved as \`${saved.file}\`, with its log beside it. `), seeing);
  const again = button("Play again", leaveGame, { class: "primary" });
  fill(curtain, end ? html("div", { class: "card", role: "status", "data-ending": end.name }, html("h2", {}, end.says), files, again) : files);
  curtain.classList.toggle("drawn", Boolean(end));
  ending.disabled = Boolean(end);
  if (end) document.exitPointerLock(), again.focus();
}

/** @type {(report: Report, hud: Hud, rate: number) => void} */
function draw(report, hud, rate) {
  const [near, carried] = [!report.is_busy && nearest(report.choices), hud.carried()];
  hud.show(report);
  if (report.hint) (hinted = performance.now()), say(hint, report.hint.replaceAll("`", ""));
  if (performance.now() > hinted + HINT_TIME) say(hint, carried ? `Click a room to put the ${carried} there.` : "");
  say(subtitle, report.caption ?? "");
  say(prompt, near ? near.caption : "");
  say(status, `${clock(report.seconds)} · ${rate} frames a second${game?.stamp === stamp() ? "" : " · the level has changed since this game began"}`);
  say(how, hud.player ? HOW[report.mode] : report.mode === "godlike" ? HOW.godlike.replace("to walk or act", "a thing") : "");
  modes.forEach((one) => one.ariaPressed !== String(one.dataset.mode === report.mode) && (one.ariaPressed = String(one.dataset.mode === report.mode)));
  [picture.dataset.mode, picture.dataset.room] = [report.mode, hud.level.rooms[report.where.room].name];
  picture.ariaBusy = String(report.is_busy && !report.ending);
  drawCurtain(report);
}

/** @type {() => Promise<void>} The next frame is asked for before this one has come, so that the server never waits. */
async function run() {
  let [last, counted, frames, rate] = [performance.now(), performance.now(), 0, 0];
  let shown = Promise.resolve();
  for (isRunning = true; game && element.isConnected && !game.report?.ending; ) {
    const [own, earlier] = [game, shown];
    if (document.hidden || performance.now() - last < SHORTEST_FRAME) await new Promise(requestAnimationFrame);
    const now = performance.now();
    /** @type {Promise<[Report, Blob]>} */
    const asked = callForFrame("play", { game: own.number, width: screen.canvas.width, ...controls.take(Math.min(0.1, (now - last) / 1000)) });
    [last, frames] = [now, frames + 1];
    if (now - counted > 1000) [rate, counted, frames] = [Math.round((frames * 1000) / (now - counted)), now, 0];
    shown = Promise.all([asked, earlier]).then(
      ([[report, jpeg]]) => {
        if (game !== own) return;
        own.report = report;
        screen.paint(jpeg);
        draw(report, own.hud, rate);
      },
      (error) => void (game === own && (complain(error), leaveGame())),
    );
    await earlier;
  }
  isRunning = false;
}

/** @type {View} */
export const play = {
  element,
  show() {
    const cast = [...level().cast].sort((one, other) => Number(other.is_hero) - Number(one.is_hero));
    offer(who, [...cast.map(({ name, label }) => /** @type {[string, string]} */ ([name, label])), ["", "an unseen ghost"]]);
    if (game && !isRunning) run();
  },
  leave: () => document.exitPointerLock(),
  key(event) {
    const choices = game?.report?.choices;
    if (!choices) return false;
    const choice = event.code === "KeyE" ? nearest(choices) : /^Digit[1-9]$/.test(event.code) && choices[Number(event.code.at(-1)) - 1];
    if (choice) event.repeat || controls.send({ do: "take", choice: choice.choice });
    else if (event.code === "KeyC") controls.switchTo(MODES[(MODES.indexOf(controls.mode) + 1) % MODES.length]);
    else if (event.code === "KeyH") controls.recentre();
    else return controls.keys.press(event);
    return true;
  },
};
