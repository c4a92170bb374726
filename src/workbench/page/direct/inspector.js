// What can be changed at the playhead: the event's panel and priority, and the cut.

import { button, clock, counted, field, fill, form, html, offer, quoted } from "../dom.js";
import { lineLink } from "../source.js";
import { level } from "../store.js";

/** @import { Cut, Lens, Timeline, Viewpoint } from "../types.js" */
/** @typedef {{timeline: Timeline, time: number, event: number, view: Viewpoint, path: Lens[]}} Moment */

/** The cinematic mode has these besides the idioms. */
const MOVING_SHOTS = ["follow", "lead", "alongside"];

/** @type {(name: string) => [string, string]} */
const plainly = (name) => [name, name.replaceAll("-", " ")];

/** Cuts may touch within so many seconds. */
const SLACK = 0.01;

/** @type {(cut: Cut) => string} */
const spanOf = ({ from, to, is_for_all_films }) => `${clock(from)} to ${clock(to)}${is_for_all_films ? " in every film" : ""}`;

export class Inspector {
  /** @type {?Moment} */
  #moment = null;
  #drawn = "";
  #idiom = html("select", { name: "idiom" });
  #caption = html("input", { name: "caption" });
  #priority = html("input", { name: "priority", type: "number", min: 0, max: 100, step: "any", required: true });
  #shot = html("select", { name: "shot" });
  #seconds = html("input", { name: "seconds", type: "number", min: 1, max: 600, step: "any", value: 3, required: true });
  #about = html("div");
  #pinning = html("div", { class: "buttons" });
  #onAir = html("div");
  #question = html("div", { class: "question", role: "alert" });

  /** @param {(choice: object) => void} choose */
  constructor(choose) {
    this.choose = choose;
    /** @type {(choice: object) => void} */
    const ofEvent = (choice) => choose({ event: this.#moment?.event, ...choice });
    /** @type {(submit: () => void, verb: string, ...fields: HTMLElement[]) => HTMLElement} */
    const row = (submit, verb, ...fields) => form(submit, { class: "inline" }, fields, html("button", {}, verb));
    this.element = html(
      "div",
      { class: "inspector" },
      html("h2", {}, "Event"),
      this.#about,
      this.#pinning,
      row(() => ofEvent({ do: "pin-idiom", idiom: this.#idiom.value }), "Pin", field("Kind of shot", this.#idiom)),
      row(() => ofEvent({ do: "pin-caption", caption: this.#caption.value }), "Pin", field("Caption", this.#caption)),
      row(() => ofEvent({ do: "priority", priority: this.#priority.valueAsNumber }), "Set", field("Priority", this.#priority)),
      html("h2", {}, "Cut"),
      this.#onAir,
      row(() => this.#cut(), "Cut here", field("To", this.#shot), field("Seconds", this.#seconds)),
      this.#question,
    );
  }

  /** @type {() => void} */
  pinView() {
    const { event, view, time } = this.#moment ?? {};
    this.choose({ do: "pin-view", event, view, time });
  }

  /** @type {() => void} */
  #cut() {
    const [{ time, path, view }, name] = [this.#moment ?? { time: 0, path: [], view: {} }, this.#shot.value];
    const shot = name === "/path" ? { path } : name === "/free" && "free" in view ? { path: [view.free] } : /^\d+$/.test(name) ? { camera: Number(name) } : { idiom: name };
    const seconds = this.#seconds.valueAsNumber;
    const overlapped = this.#moment?.timeline.cuts.filter(({ from, to }) => from < time + seconds - SLACK && time < to - SLACK) ?? [];
    const cut = () => (fill(this.#question), this.choose({ do: "cut", time, seconds, shot, replacing: overlapped.map(({ index }) => index) }));
    if (!overlapped.length) return cut();
    const answers = [button(`Replace ${overlapped.length > 1 ? "them" : "it"}`, cut), button("Cancel", () => fill(this.#question))];
    fill(this.#question, html("p", {}, `This overlaps ${counted(overlapped.length, "cut")} of yours: ${overlapped.map(spanOf).join(", ")}.`), html("div", { class: "buttons" }, answers));
    this.#question.scrollIntoView({ block: "nearest" });
  }

  /** @type {(moment: Moment) => void} */
  show(moment) {
    const { timeline, time, event, view, path } = moment;
    const [own, last] = [timeline.events[event], this.#moment];
    const [clip, cut] = [timeline.master, timeline.cuts].map((spans) => spans.findIndex(({ from, to }) => from <= time && time < to));
    const drawn = JSON.stringify([event, clip, cut, "free" in view, path.length]);
    this.#moment = moment;
    if (drawn === this.#drawn && timeline === last?.timeline) return;
    this.#drawn = drawn;
    fill(this.#question);
    // What is being typed stays when the film is only planned anew.
    const before = last?.event === event && last.timeline.events[event].key === own.key ? last.timeline.events[event] : null;
    if (before?.caption !== own.caption) this.#caption.value = own.caption;
    if (before?.priority !== own.priority) this.#priority.valueAsNumber = own.priority;
    fill(this.#about, html("p", { dir: "auto" }, own.caption), html("p", { class: "aside" }, own.key && html("code", {}, own.key), " ", lineLink(own.line)));
    fill(this.#pinning, button("Pin this view as its panel", () => this.pinView(), { class: "primary", title: "P" }), own.is_pinned && button("Unpin", () => this.choose({ do: "unpin", event })));
    const { idioms } = level();
    offer(this.#idiom, idioms.map(({ name }) => plainly(name)));
    /** @type {[string, string][]} */
    const flown = path.length ? [["/path", `the path of ${counted(path.length, "point")}`]] : "free" in view ? [["/free", "the free camera"]] : [];
    const kinds = [...idioms.filter(({ through_eyes }) => !through_eyes).map(({ name }) => name), ...MOVING_SHOTS].map(plainly);
    offer(this.#shot, [...flown, ...timeline.cameras.map((_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `camera ${index + 1}`])), ...kinds]);
    if (flown.length) this.#shot.value = flown[0][0];
    const { label, camera, reasons } = timeline.master[clip] ?? timeline.master[0];
    const removing = cut >= 0 && button(`Remove this cut${timeline.cuts[cut].is_for_all_films ? " from every film" : ""}`, () => this.choose({ do: "uncut", index: timeline.cuts[cut].index }));
    const why = html("ul", { class: "aside" }, reasons.map((reason) => html("li", {}, quoted(reason))));
    fill(this.#onAir, html("details", {}, html("summary", {}, `${label}, on camera ${camera}`), why), removing);
  }
}
