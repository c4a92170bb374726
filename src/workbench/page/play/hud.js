// Beside the picture: the goals, the steps on offer, words to say, a ghost's hands, and what has happened.

import { button, capitalised, clock, field, fill, form, html, offer } from "../dom.js";
import { Plan } from "../plan.js";

/** @import { Choice, Entity, Level, Report } from "../types.js" */

/** The E key reaches so many metres. */
const REACH = 3;

/** @type {(choices: Choice[]) => Choice | undefined} */
export function nearest(choices) {
  const near = choices.filter(({ is_walk, metres }) => !is_walk && metres !== null && metres < REACH);
  return near.sort((one, other) => Number(one.metres) - Number(other.metres))[0];
}

/** @type {(all: {name: string, label: string}[]) => [string, string][]} */
const named = (all) => all.map(({ name, label }) => [name, label]);

export class Hud {
  #about = html("div");
  #choices = html("div", { class: "options" });
  #log = html("ol", { class: "log", "aria-label": "What has happened" });
  #hearer = html("select", { name: "hearer" });
  #thing = html("select", { name: "thing" });
  #room = html("select", { name: "room" });
  #drawn = "";
  #planned = -1;
  /** @type {?string} The player last clicked the entity of this name. */
  #picked = null;

  /**
   * @param {Level} level
   * @param {?Entity} player
   * @param {string[]} tones
   * @param {(command: object) => void} send
   */
  constructor(level, player, tones, send) {
    this.level = level;
    this.player = player;
    this.send = send;
    this.plan = new Plan({ room: (index) => (player ? send({ do: "go", room: level.rooms[index].name }) : this.#pick(level.rooms[index].name)) });
    const tone = offer(html("select", { name: "tone" }), tones.map((name) => [name, name]));
    const words = html("input", { name: "words", required: true, autocomplete: "off" });
    const say = () => (send({ do: "say", to: this.#hearer.value, tone: tone.value, words: words.value }), (words.value = ""), words.blur());
    const others = offer(this.#hearer, named(level.cast.filter((one) => one.name !== player?.name)));
    const saying = form(say, { class: "saying" }, html("div", { class: "inline" }, field("To", others), field("Tone", tone)), html("div", { class: "inline" }, field("Words", words), html("button", {}, "Say")));
    const move = () => send({ do: "move", thing: this.#thing.value, to: this.#room.value || null });
    const fields = [field("Thing", offer(this.#thing, named(level.things))), field("To", offer(this.#room, [...named(level.rooms), ["", "nowhere"]]))];
    const followed = html("select", { name: "follow", change: () => send({ do: "follow", character: followed.value }) });
    const haunting = [field("Follow", offer(followed, named(level.cast))), html("h2", {}, "Move a thing"), html("p", { class: "aside" }, "Or click it, and then a room."), form(move, { class: "inline" }, fields, html("button", {}, "Move"))];
    this.followed = followed;
    const speaking = others.length > 0 && [html("h2", {}, "Say a line"), saying];
    this.element = html("aside", {}, this.#about, player ? [html("h2", {}, "Steps"), this.#choices] : haunting, this.plan.element, speaking, html("h2", {}, "What has happened"), this.#log);
  }

  /** @type {(name: string) => void} A ghost picks a thing up with one click, and puts it down with the next. */
  #pick(name) {
    const [isThing, isCharacter, isRoom] = [this.level.things, this.level.cast, this.level.rooms].map((all) => all.some((one) => one.name === name));
    if (!this.player && isRoom && this.#picked === this.#thing.value) this.send({ do: "move", thing: this.#picked, to: name });
    if (isThing) this.#thing.value = name;
    if (isCharacter && name !== this.player?.name) this.#hearer.value = name;
    this.#picked = name;
  }

  /** @type {() => ?string} Returns what a ghost has in hand. */
  carried() {
    return (!this.player && this.level.things.find(({ name }) => name === this.#picked)?.label) || null;
  }

  /** @type {(report: Report) => void} */
  show({ seconds, where, followed, goals, holding, choices, events, picked }) {
    if (picked) this.#pick(picked);
    if (document.activeElement !== this.followed) this.followed.value = followed;
    this.#log.prepend(...events.map((event) => html("li", { class: event.is_own ? "own" : "", dir: "auto" }, html("time", {}, clock(event.seconds)), event.caption)).reverse());
    if (seconds >= this.#planned + 0.15) (this.#planned = seconds), this.plan.follow(this.level, where);
    const drawn = JSON.stringify([goals, holding, choices.map(({ choice, is_awaited }) => [choice, is_awaited]), this.#picked]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    /** @type {(title: string, texts: string[], tone: string) => HTMLElement[] | false} */
    const chips = (title, texts, tone) => texts.length > 0 && [html("h2", {}, title), html("div", { class: "chips" }, texts.slice(0, 8).map((text) => html("span", { class: `chip ${tone}` }, text)))];
    fill(this.#about, chips("Wants", goals.map(capitalised), "plain"), chips("Has", holding, "holding"));
    const rows = choices.map(({ choice, step, caption, is_awaited, names }, index) => {
      const own = button("", () => this.send({ do: "take", choice }), { "data-key": step, "data-step": step, class: names.includes(this.#picked ?? "") ? "picked" : "" });
      fill(own, html("kbd", {}, index < 9 ? index + 1 : "·"), html("span", { dir: "auto" }, caption), is_awaited && html("span", { class: "chip holding" }, "the plot waits for this"));
      return html("div", { class: "option" }, own);
    });
    fill(this.#choices, rows, !rows.length && html("p", { class: "aside" }, "There are none."));
  }
}
