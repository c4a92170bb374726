// The solutions, with their filters. Only the rows in view are made, however long the list.

import { counted, field, fill, html, offer } from "../dom.js";
import { call } from "../server.js";
import { answerStamp, snapshot, level } from "../store.js";
import { wordsOf } from "../toasts.js";

/** @import { Row } from "../types.js" */

/** A row is as high as in the style sheet, and a page is as long as the server makes it. */
const [ROW_HEIGHT, PAGE] = [48, 100];

export class SolutionList {
  /** @type {Map<number, Promise<Row[]>>} */
  #pages = new Map();
  #count = 0;
  #asked = "";
  /** @type {number[]} */
  #chosen = [];
  #style = html("select", { change: () => this.refresh() });
  #using = this.#pattern("Uses");
  #without = this.#pattern("Without");
  #words = html("datalist", { id: "patterns" });
  #tally = html("p", { class: "aside tally", role: "status" });
  #rows = html("div", { class: "rows" });
  #window = html("div", { class: "solutions", scroll: () => this.#draw() }, this.#rows);
  element = html(
    "section",
    { class: "listing" },
    html("h2", {}, "Solutions"),
    html("div", { class: "filters" }, field("Style", this.#style), field("Uses", this.#using), field("Without", this.#without), this.#words),
    this.#tally,
    this.#window,
  );

  /** @param {(number: number) => string} addressOf */
  constructor(addressOf) {
    this.addressOf = addressOf;
    new ResizeObserver(() => this.#draw()).observe(this.#window);
  }

  /** @type {(name: string) => HTMLInputElement} */
  #pattern(name) {
    return html("input", { type: "search", name: name.toLowerCase(), list: "patterns", placeholder: "move, thing or room", input: () => this.refresh() });
  }

  /** @type {() => object} */
  #filter() {
    const [using, without] = [this.#using, this.#without].map(({ value }) => value.split(",").filter((part) => part.trim()));
    return { style: this.#style.value || null, using, without };
  }

  /** @type {(page: number) => Promise<Row[]>} */
  #page(page) {
    const asked = this.#asked;
    /** @type {() => Promise<Row[]>} */
    const fetched = async () => {
      /** @type {{count: number, rows: Row[]}} */
      const { count, rows } = await call("solutions", { ...this.#filter(), page });
      if (asked === this.#asked) this.#count = count;
      return rows;
    };
    this.#pages.set(page, this.#pages.get(page) ?? fetched());
    return this.#pages.get(page) ?? Promise.resolve([]);
  }

  /** @type {(chosen?: number[]) => void} */
  refresh(chosen = this.#chosen) {
    const { styles, verbs, cast, things, rooms } = level();
    offer(this.#style, [["", "any"], ...styles.map((name) => /** @type {[string, string]} */ ([name, name]))]);
    this.#chosen = chosen;
    const asked = JSON.stringify([answerStamp(), this.#filter()]);
    if (asked !== this.#asked && snapshot().listing) {
      this.#asked = asked;
      this.#pages.clear();
      fill(this.#words, [...verbs, ...[...things, ...cast, ...rooms].map(({ name }) => name)].map((value) => html("option", { value })));
    }
    this.#draw();
  }

  /** @type {() => Promise<void>} */
  async #draw() {
    const [asked, listing] = [this.#asked, this.element.isConnected && snapshot().listing];
    if (!listing) return void (this.#tally.textContent = "Searching…");
    try {
      await this.#page(0);
      const top = this.#window.scrollTop;
      const last = Math.min(this.#count, Math.ceil((top + this.#window.clientHeight) / ROW_HEIGHT) + 4);
      const first = Math.max(0, Math.min(last, Math.floor(top / ROW_HEIGHT)) - 4);
      const rows = await Promise.all(Array.from({ length: last - first }, (_, nth) => this.#row(first + nth)));
      if (asked !== this.#asked || top !== this.#window.scrollTop) return;
      const all = `${listing.complete ? "" : "at least "}${counted(listing.count, "solution")}${listing.is_draft ? ", searching…" : ""}`;
      this.#tally.textContent = this.#count === listing.count ? all : `${this.#count.toLocaleString("en")} of ${all}`;
      this.#rows.style.setProperty("--count", String(this.#count));
      fill(this.#rows, rows.map((row, nth) => this.#link(row, first + nth)));
    } catch (error) {
      if (asked === this.#asked) this.#tally.textContent = wordsOf(error).replaceAll("`", "");
    }
  }

  /** @type {(index: number) => Promise<Row>} */
  async #row(index) {
    return (await this.#page(Math.floor(index / PAGE)))[index % PAGE];
  }

  /** @type {(row: Row, index: number) => HTMLElement} */
  #link({ number, name, cost, moves, approaches, proved }, index) {
    const facts = [`cost ${cost}`, ...(proved ? [] : ["not proved"]), counted(moves, "move"), ...approaches].join(" · ");
    const attributes = { href: this.addressOf(number), "data-key": number, "--row": index, title: name };
    const kind = ["item own", "item other"][this.#chosen.indexOf(number)] ?? "item";
    return html("a", { class: kind, "aria-current": this.#chosen.includes(number), ...attributes }, html("b", {}, number), html("span", {}, name), html("small", {}, facts));
  }

  /** @type {(from: number, by: number) => Promise<void>} Goes to the solution so many rows from the one with this number. */
  async moveOn(from, by) {
    let [low, high] = [0, this.#count];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = (await this.#row(middle)).number < from ? [middle + 1, high] : [low, middle];
    }
    const isListed = low < this.#count && (await this.#row(low)).number === from;
    const index = Math.max(0, Math.min(this.#count - 1, low + (isListed ? by : Math.min(by, 0))));
    if (!this.#count) return;
    location.hash = this.addressOf((await this.#row(index)).number);
    const top = index * ROW_HEIGHT;
    this.#window.scrollTop = Math.max(Math.min(this.#window.scrollTop, top), top + ROW_HEIGHT - this.#window.clientHeight);
  }

  /** @type {(pattern?: string) => void} */
  filterBy(pattern) {
    this.#using.focus();
    if (pattern !== undefined) this.#using.value = this.#using.value === pattern ? "" : pattern;
    this.refresh();
  }
}
