// The list of keys.

import { html } from "./dom.js";

/** @type {Record<string, [keys: string, does: string][]>} */
const KEYS = {
  Everywhere: [["Alt 1…5", "Go to a view"], ["Alt 0", "Show the level's text"], ["?", "Show this list"]],
  Browse: [["J K", "Next and last solution"], ["/", "Filter"], ["C", "Compare with another"]],
  "Step through": [["1…9", "Take a step"], ["U", "Undo"], ["F", "Let the planner finish"]],
  Direct: [["Space", "Play or pause"], ["← →", "A frame back or on"], [", .", "Last and next event"], ["P", "Pin this view"], ["W A S D Q E", "Fly the free camera"], ["I J K L", "Turn it"]],
  Play: [["W A S D", "Walk, or pan from above"], ["Shift", "Run"], ["Arrows", "Look round, or orbit"], ["+ −", "Zoom"], ["E", "Do the nearest thing"], ["1…9", "Take a step"], ["C", "Next camera"], ["H", "Back to whom you follow"]],
};

const sections = Object.entries(KEYS).map(([title, keys]) => {
  const rows = keys.flatMap(([names, does]) => [html("dt", {}, names.split(" ").map((name) => html("kbd", {}, name))), html("dd", {}, does)]);
  return html("section", {}, html("h3", {}, title), html("dl", {}, rows));
});

export const help = html("dialog", { class: "help", "aria-label": "Keys" }, html("div", {}, sections), html("form", { method: "dialog" }, html("button", {}, "Close")));
