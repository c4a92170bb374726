// One storyboard, or two side by side, with the floor plan that follows the panel at hand.

import { button, fill, html } from "../dom.js";
import { boardOf, panelCard } from "../panels.js";
import { Plan } from "../plan.js";
import { showLine } from "../source.js";
import { address, level } from "../store.js";

/** @import { Board, Panel, Subject } from "../types.js" */
/** @typedef {{text: string, subject: Subject}} Shown A subject with its form in an address. */

const KINDS = ["own", "other"];

export class Reading {
  /** @type {Board[]} */
  boards = [];
  /** @type {Map<string, HTMLElement>} Each card that is up is known by all that it shows, so that one that is the same stays. */
  #cards = new Map();
  #columns = html("div", { class: "columns" });

  /** @param {(room: string) => void} onRoom */
  constructor(onRoom) {
    this.plan = new Plan({ room: (index) => onRoom(level().rooms[index].name), door: showLine });
    const key = html("p", { class: "aside" }, "Click a room for the solutions that pass it, or a door for its line. Red doors have needs.");
    this.element = html("div", { class: "reading" }, this.#columns, html("aside", {}, this.plan.element, key));
  }

  /** @type {(shown: Shown[], signal: AbortSignal) => Promise<void>} */
  async load(shown, signal) {
    const boards = await Promise.all(shown.map(({ subject }) => boardOf(subject, signal)));
    signal.throwIfAborted();
    const old = this.#cards;
    [this.boards, this.#cards] = [boards, new Map()];
    const columns = boards.map((board, side) => {
      const others = boards[1 - side]?.panels.map(({ key }) => key);
      const cards = board.panels.map((panel, index) => {
        const key = JSON.stringify([side, shown[side].text, index, panel]);
        const card = old.get(key) ?? this.#card(panel, index, side, shown[side]);
        card.classList.toggle("unshared", others?.includes(panel.key) === false);
        this.#cards.set(key, card);
        return card;
      });
      const heading = others && html("h3", { class: KINDS[side] }, `${board.rank}: ${board.name} `, html("span", { class: "aside" }, board.measure));
      return html("section", {}, heading, html("div", { class: "panels" }, cards), board.close && html("p", { class: "close" }, board.close));
    });
    this.#columns.classList.toggle("paired", boards.length > 1);
    fill(this.#columns, columns);
    this.#drawPlan(null, 0);
  }

  /** @type {(panel: Panel, index: number, side: number, shown: Shown) => HTMLElement} */
  #card(panel, index, side, { text, subject }) {
    const isFilmed = subject.kind === "solution" || subject.kind === "story";
    const directing = button("direct", () => (location.hash = address("direct", { film: text, event: index })), { class: "line", "data-key": null });
    const card = panelCard(panel, index + 1, isFilmed ? directing : null);
    for (const name of ["pointerenter", "focusin"]) card.addEventListener(name, () => this.#drawPlan(panel, side));
    card.addEventListener("pointerleave", () => this.#drawPlan(null, 0));
    return card;
  }

  /** @type {(panel: ?Panel, side: number) => void} */
  #drawPlan(panel, side) {
    /** @type {(side: number) => number} */
    const lane = (side) => (this.boards.length > 1 ? side * 0.4 - 0.2 : 0);
    this.plan.reset(level());
    this.boards.forEach(({ panels }, nth) => this.plan.route(panels.flatMap(({ route }) => route), KINDS[nth] + (panel ? " faint" : ""), lane(nth)));
    this.plan.route(panel?.route ?? [], `${KINDS[side]} bold`, lane(side));
    this.plan.light(panel ? [panel.room] : []);
  }

  /** @type {(event: string) => void} Goes to the panel of an event of the first storyboard, or to its `last`. */
  reveal(event) {
    const panels = this.boards[0]?.panels ?? [];
    const before = panels.filter(({ events }) => events.length > 0 && (event === "last" || events[0] <= Number(event)));
    const card = [...this.#cards.values()][Math.max(0, panels.indexOf(before[before.length - 1]))];
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "center" });
  }
}
