// Fetches storyboards, and sets a panel as the printed page has it.

import { html, svgAddress } from "./dom.js";
import { call } from "./server.js";
import { lineLink } from "./source.js";
import { answerStamp } from "./store.js";

/** @import { Board, Panel, Subject } from "./types.js" */

/** Storyboards are kept up to this many panels, which is fewer than the server keeps. */
const MAX_PANELS = 300;

/** @type {Map<string, Board>} */
const boards = new Map();

/** @type {(subject: Subject) => Board | undefined} */
export const knownBoard = (subject) => boards.get(JSON.stringify([answerStamp(), subject]));

/** @type {(subject: Subject, signal: AbortSignal) => Promise<Board>} */
export async function boardOf(subject, signal) {
  const key = JSON.stringify([answerStamp(), subject]);
  // A saved story can change with no save of the level.
  const known = subject.kind === "story" ? undefined : boards.get(key);
  /** @type {Board} */
  const board = known ?? (await call("storyboard", subject, signal));
  boards.set(key, board);
  for (const oldest of boards.keys()) {
    if ([...boards.values()].reduce((sum, { panels }) => sum + panels.length, 0) > MAX_PANELS && oldest !== key) boards.delete(oldest);
  }
  return board;
}

/** @type {(panel: Panel, isEager?: boolean) => HTMLImageElement} */
export const picture = ({ image, caption }, isEager = false) =>
  html("img", { loading: isEager ? "eager" : "lazy", src: image, alt: caption, width: 832, height: 468 });

/** @type {(panel: Panel, number: number | string, more?: ?HTMLElement) => HTMLElement} */
export function panelCard(panel, number, more = null) {
  const { shot, caption, chips, plan, line, is_pinned } = panel;
  return html(
    "article",
    { class: "panel", tabindex: -1 },
    html("header", {}, html("b", {}, number), html("span", {}, shot), is_pinned && html("i", { class: "pinned" }, "pinned")),
    picture(panel),
    html(
      "div",
      { class: "words" },
      html("img", { class: "inset", src: svgAddress(plan), alt: "" }),
      html("p", { dir: "auto" }, caption),
      html("div", { class: "chips" }, chips.map(({ text, tone }) => html("span", { class: `chip ${tone}` }, text))),
      html("footer", {}, lineLink(line), more),
    ),
  );
}
