// The timeline: events, the master track, and what each camera films.

import { clock, fill, html } from "../dom.js";

/** @import { Clip, Span, Timeline } from "../types.js" */

/** The film is never drawn tighter than this, and scrolls instead. */
const LEAST_PIXELS_A_SECOND = 12;

/** @type {(spans: Span[]) => number[]} Returns, for each span, the first lane that is free. */
function lanesOf(spans) {
  /** @type {number[]} */
  const ends = [];
  return spans.map(({ from, to }) => {
    const free = ends.findIndex((end) => end <= from + 0.01);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = to;
    return lane;
  });
}

export class Tracks {
  #rows = html("div");
  #scrubber = html("input", { type: "range", min: 0, step: 1 / 24, "aria-label": "Time", input: () => this.clicks.time(this.#scrubber.valueAsNumber) });
  #ruler = html("div", { class: "ruler" });
  #playhead = html("i", { class: "playhead" });
  #sheet = html("div", { class: "sheet" }, html("div", { class: "track" }, html("span", {}, "Time"), html("div", {}, this.#ruler, this.#scrubber)), this.#rows, this.#playhead);
  element = html("div", { class: "tracks" }, this.#sheet);
  #seconds = 1;

  /** @param {{time: (time: number) => void, event: (index: number) => void, clip: (time: number, camera: ?number) => void}} clicks */
  constructor(clicks) {
    this.clicks = clicks;
  }

  /** @type {(span: Span, label: string, attributes: import("../dom.js").Attributes) => HTMLElement} */
  #block({ from, to }, label, attributes) {
    return html("button", { type: "button", tabindex: -1, title: label, "--from": from / this.#seconds, "--length": (to - from) / this.#seconds, ...attributes }, label);
  }

  /** @type {(timeline: Timeline) => void} */
  show({ seconds, events, master, cameras, cuts }) {
    [this.#seconds, this.#scrubber.max] = [seconds, String(seconds)];
    this.#sheet.style.setProperty("--least", `${seconds * LEAST_PIXELS_A_SECOND}px`);
    const every = seconds > 120 ? 10 : 5;
    fill(this.#ruler, Array.from({ length: Math.ceil(seconds / every - 0.4) }, (_, nth) => html("span", { "--from": (nth * every) / seconds }, clock(nth * every))));
    const lanes = lanesOf(events);
    /** @type {(name: string, blocks: HTMLElement[], count?: number) => HTMLElement} */
    const track = (name, blocks, count = 1) => html("div", { class: "track", "--lanes": count }, html("span", {}, name), html("div", {}, blocks));
    /** @type {(clip: Clip, camera: ?number) => HTMLElement} */
    const clipBlock = (clip, camera) => {
      const isOrdered = !camera && cuts.some(({ from, to }) => from <= clip.from + 0.01 && clip.from < to - 0.01);
      const kind = `clip camera-${((clip.camera ?? 1) - 1) % 4}${camera ? " feed" : ""}${isOrdered ? " ordered" : ""}`;
      return this.#block(clip, clip.label, { class: kind, click: () => this.clicks.clip(clip.from + 0.02, camera) });
    };
    const eventBlocks = events.map((event, index) =>
      this.#block(event, event.key || event.caption, { title: event.caption, class: event.is_pinned ? "beat pinned" : "beat", "data-event": event.key, "--lane": lanes[index], click: () => this.clicks.event(index) }),
    );
    fill(
      this.#rows,
      track("Events", eventBlocks, Math.max(...lanes) + 1),
      track("Master", master.map((clip) => clipBlock(clip, null))),
      cameras.map((clips, index) => track(`Camera ${index + 1}`, clips.map((clip) => clipBlock(clip, index + 1)))),
    );
  }

  /** @type {(time: number, event: number) => void} */
  point(time, event) {
    [this.#scrubber.valueAsNumber, this.#scrubber.ariaValueText] = [time, `${time.toFixed(1)} seconds`];
    this.#playhead.style.setProperty("--from", String(time / this.#seconds));
    this.#rows.querySelectorAll(".beat").forEach((block, index) => block.classList.toggle("chosen", index === event));
    const [left, { scrollLeft, clientWidth }] = [this.#playhead.offsetLeft, this.element];
    if (left < scrollLeft + 90 || left > scrollLeft + clientWidth) this.element.scrollLeft = left - clientWidth / 3;
  }
}
