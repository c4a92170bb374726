// Direct: scrub the film under any camera, fly one, and change shots. The choices go into the designer's files.

import { button, clock, field, fill, html, offer } from "../dom.js";
import { Plan } from "../plan.js";
import { HeldKeys, Screen } from "../screen.js";
import { call, callForFrame, newestOnly } from "../server.js";
import { MODES, address, answerStamp, snapshot, isReady, level, subjectOf } from "../store.js";
import { complain, isCalledOff, make, tell, wordsOf } from "../toasts.js";
import { drawnOn, flown, turned, zoomed } from "./flying.js";
import { Inspector } from "./inspector.js";
import { Tracks } from "./tracks.js";

/** @import { Lens, Subject, Timeline, View, Viewpoint, Whereabouts } from "../types.js" */

const [FRAME_SECONDS, FEED_WIDTH, MAX_LISTED] = [1 / 24, 256, 50];

/** @type {?{subject: Subject, timeline: Timeline}} */
let film = null;
/** @type {Viewpoint} */
let view = { mode: MODES[0] };
/** @type {?Whereabouts} */
let where = null;
/** @type {Lens[]} */
let path = [];
/** @type {Screen[]} */
let feeds = [];
let [time, event, isPlaying, isPumping, loaded, asked] = [0, 0, false, false, "", ""];

const newest = newestOnly();
const keys = new HeldKeys(/^(Key[WASDQEIJKL]|Shift.*)$/);
const monitor = new Screen(960, { tabindex: 0, "aria-label": "The film", pointerdown: grab, pointermove: look, wheel: zoom });
const tracks = new Tracks({ time: seek, event: chooseEvent, clip: (at, camera) => (watch(camera ? { camera } : { mode: MODES[0] }), seek(at)) });
const [inspector, plan] = [new Inspector(choose), new Plan()];
const films = html("select", { name: "film", change: () => (location.hash = address("direct", { film: films.value })) });
const style = offer(html("select", { name: "style", change: () => choose({ do: "style", style: style.value }) }), ["calm", "documentary", "action"].map((name) => [name, name]));
const modes = [...MODES, "free"].map((mode) => button(mode.replace("-", " "), () => watch(mode !== "free" ? { mode } : { free: lensNow() }), { "data-mode": mode }));
const playing = button("Play", togglePlaying, { class: "primary", title: "Space" });
const [position, subtitle, feedList] = [html("output"), html("p", { class: "subtitle", dir: "auto" }), html("div", { class: "feeds" })];
const filming = button("Video", () => film && make({ make: "video", subject: film.subject, mode: "mode" in view ? view.mode : MODES[0] }));
const bar = html("header", { class: "bar" }, field("Film", films), html("div", { class: "segments" }, modes), field("Style", style), button("PDF", () => film && make({ make: "pdf", subject: film.subject })), filming);
const pathing = html("div", { class: "buttons" }, button("Add this view", () => setPath([...path, lensNow()])), button("Clear", () => setPath([])));
const stage = html("div", { class: "monitors" }, html("div", { class: "screen" }, monitor.canvas, subtitle), feedList);
const transport = html("div", { class: "transport" }, playing, position, html("span", { class: "aside" }, "Drag the picture to look round, and fly with W A S D Q E."));
const drawing = html("div", { class: "drawing-board", pointerdown: drawPath, pointermove: drawPath }, plan.element);
const side = html("aside", {}, inspector.element, html("h2", {}, "Path"), html("p", { class: "aside" }, "Draw it on the plan, or fly and add views."), drawing, pathing);
const content = html("div", { class: "direct" }, html("div", { class: "pane" }, bar, stage, transport, tracks.element), side);
const element = html("div", { class: "whole" });

/** @type {() => Lens} */
function lensNow() {
  return "free" in view ? view.free : (where?.lens ?? { from: [0, 0, 2], to: [2, 2, 1], lens: 24 });
}

/** @type {(viewpoint: Viewpoint) => void} */
function watch(viewpoint) {
  view = viewpoint;
  const own = "mode" in view ? view.mode : "free" in view && "free";
  modes.forEach((one) => (one.ariaPressed = String(one.dataset.mode === own)));
  feeds.forEach(({ canvas }, index) => canvas.parentElement?.setAttribute("aria-pressed", String("camera" in view && view.camera === index + 1)));
}

/** @type {(event: PointerEvent) => void} */
function grab({ pointerId }) {
  monitor.canvas.setPointerCapture(pointerId);
}

/** @type {(event: PointerEvent) => void} */
function look({ buttons, movementX, movementY }) {
  const radians = 36 / lensNow().lens / monitor.canvas.clientWidth;
  if (buttons && (movementX || movementY)) watch({ free: turned(lensNow(), movementX * radians, -movementY * radians) });
}

/** @type {(event: WheelEvent) => void} */
function zoom(event) {
  if ("free" in view) event.preventDefault(), watch({ free: zoomed(view.free, -Math.sign(event.deltaY) / 6) });
}

/** @type {(event: PointerEvent) => void} */
function drawPath(event) {
  const at = event.buttons && plan.pointOf(event);
  if (at && where) setPath(drawnOn(event.type === "pointerdown" ? [] : path, at, level().rooms[where.room].elevation, where.focus));
}

/** @type {(points: Lens[]) => void} */
function setPath(points) {
  path = points;
  drawMoment();
}

/** @type {(to: number) => void} */
function seek(to) {
  const { seconds = 0, events = [] } = film?.timeline ?? {};
  time = Math.max(0, Math.min(to, seconds - 0.02));
  const isOn = events[event] && events[event].from <= time && time < events[event].to;
  if (!isOn || isPlaying) event = Math.max(0, events.filter(({ from }) => from <= time).length - 1);
}

/** @type {(index: number) => void} */
function chooseEvent(index) {
  const own = film?.timeline.events[index];
  if (own) [event, time] = [index, own.climax];
  drawMoment();
}

/** @type {() => void} */
function togglePlaying() {
  isPlaying = !isPlaying;
  playing.textContent = isPlaying ? "Pause" : "Play";
  if (isPlaying && time > (film?.timeline.seconds ?? 0) - 0.1) seek(0);
}

/** @type {(choice: object) => Promise<void>} */
async function choose(choice) {
  /** @type {{file: string}} */
  const { file } = await call("film", { subject: film?.subject, order: { choose: choice } });
  if ("shot" in choice) watch({ mode: MODES[0] });
  // A drawn path stays until it has gone into a cut.
  if ("shot" in choice && Object(choice.shot).path === path) setPath([]);
  tell(`Saved in \`${file}\`.`);
}

/** @type {() => void} */
function drawMoment() {
  if (!film) return;
  tracks.point(time, event);
  inspector.show({ timeline: film.timeline, time, event, view, path });
  position.textContent = `${clock(time)}.${Math.floor((time % 1) * 10)} of ${clock(film.timeline.seconds)} · ${where?.shot ?? ""}`;
  subtitle.textContent = film.timeline.events[event].caption;
  if (where) plan.follow(level(), where), plan.path(where.room, path.map(({ from: [x, y] }) => [x, y]));
}

/** @type {(screen: Screen, view: Viewpoint) => Promise<Whereabouts>} */
async function expose(screen, view) {
  /** @type {[Whereabouts, Blob]} */
  const [seen, jpeg] = await callForFrame("film", { subject: film?.subject, order: { frame: { view, time, width: screen.canvas.width } } });
  screen.paint(jpeg);
  return seen;
}

/** @type {() => Promise<void>} Keeps the monitors up to date, the big one first, for as long as the view is open. */
async function pump() {
  /** @type {Map<Screen, string>} */
  const painted = new Map();
  let [last, turn] = [performance.now(), 0];
  for (isPumping = true; film && content.isConnected; ) {
    const [now, mark] = [performance.now(), () => `${loaded} ${time}`];
    const seconds = Math.min(0.25, (now - last) / 1000);
    const lens = flown(lensNow(), keys, seconds);
    last = now;
    if (lens) watch({ free: lens });
    if (isPlaying) seek(time + seconds);
    if (isPlaying && time > film.timeline.seconds - 0.03) togglePlaying();
    const [isStale, feed] = [painted.get(monitor) !== mark() + JSON.stringify(view), feeds[turn++ % feeds.length]];
    const frame = new Promise(requestAnimationFrame);
    if (content.ariaBusy !== "true" && isStale) {
      painted.set(monitor, mark() + JSON.stringify(view));
      where = await expose(monitor, view).catch((error) => (complain(error), isPlaying && togglePlaying(), where));
      drawMoment();
    }
    if (content.ariaBusy !== "true" && painted.get(feed) !== mark() && (!isStale || turn % 4 === 0)) {
      painted.set(feed, mark());
      await expose(feed, { camera: feeds.indexOf(feed) + 1 }).catch(complain);
    }
    await frame;
  }
  isPumping = false;
}

/** @type {(subject: Subject, wanted: ?string) => Promise<void>} */
async function load(subject, wanted) {
  /** @type {Timeline} */
  const timeline = await call("film", { subject, order: "timeline" }, newest());
  if (JSON.stringify(subject) !== JSON.stringify(film?.subject)) [time, event, path] = [0, 0, []];
  [film, style.value, content.ariaBusy] = [{ subject, timeline }, timeline.style, "false"];
  if (feeds.length !== timeline.cameras.length) {
    feeds = timeline.cameras.map(() => new Screen(FEED_WIDTH, {}));
    fill(feedList, feeds.map(({ canvas }, index) => html("button", { type: "button", class: `camera-${index % 4}`, click: () => watch({ camera: index + 1 }) }, canvas, html("span", {}, `Camera ${index + 1}`))));
  }
  if (!content.parentNode) fill(element, content);
  timeline.warnings.forEach(({ message }) => tell(`The director's file: ${message}.`));
  tracks.show(timeline);
  watch("camera" in view && view.camera > feeds.length ? { mode: MODES[0] } : view);
  seek(time);
  if (wanted !== null) chooseEvent(Number(wanted));
  if (!isPumping) pump();
}

/** @type {(place: URLSearchParams) => Promise<void>} */
async function show(place) {
  /** @type {string[]} */
  const stories = await call("stories");
  const count = level().has_goal ? (snapshot().listing?.count ?? 1) : 0;
  const numbers = Array.from({ length: Math.min(count, MAX_LISTED) }, (_, index) => `solution:${index + 1}`);
  const all = [...numbers, ...stories.map((name) => `story:${name}`)];
  const text = place.get("film") ?? all[0];
  const subject = subjectOf(text);
  if (!subject) return fill(element, html("p", { class: "prompt" }, "There is nothing to film yet: no solution, and no saved story."));
  offer(films, [...new Set([...all, text])].map((one) => [one, one.replace(":", " ")])).value = text;
  const [wanted, isNewPlace] = [`${answerStamp()} ${text} ${place}`, asked !== String(place)];
  if (wanted === loaded && isPumping) return;
  content.ariaBusy = "true";
  if (!content.parentNode) fill(element, html("p", { class: "prompt" }, "Planning the shots…"));
  if (!isReady(subject)) return;
  [loaded, asked] = [wanted, String(place)];
  await load(subject, isNewPlace ? place.get("event") : null).catch((error) => isCalledOff(error) || fill(element, html("p", { class: "prompt" }, wordsOf(error))));
}

/** @type {View} */
export const direct = {
  element,
  show,
  leave: () => isPlaying && togglePlaying(),
  key(pressed) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ",": -1, ".": 1 }[pressed.key] ?? 0;
    if (pressed.key === " ") togglePlaying();
    else if (pressed.key === "p") inspector.pinView();
    else if (by && pressed.key.length === 1) chooseEvent(event + by);
    else if (by) seek(time + by * (pressed.shiftKey ? 1 : FRAME_SECONDS));
    else return keys.press(pressed);
    return true;
  },
};
