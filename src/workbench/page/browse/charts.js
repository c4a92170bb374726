// The charts, with each box leading to its panel and its line.

import { html, svgAddress } from "../dom.js";
import { lineLink } from "../source.js";
import { address } from "../store.js";

/** @import { Chart, ChartLink } from "../types.js" */

/** @type {(chart: Chart) => HTMLElement} */
export function chartFigure({ title, key, svg, size: [width, height], links }) {
  /** @type {(link: ChartLink) => HTMLElement} */
  const hotspot = ({ area: [[left, top], [right, bottom]], number, event, line }) => {
    const place = { "--left": left / width, "--top": top / height, "--width": (right - left) / width, "--height": (bottom - top) / height };
    const href = address("browse", { show: `solution:${number}`, event: event ?? "last" });
    return html("div", { class: "hotspot", ...place }, html("a", { href, "aria-label": `Its panel in solution ${number}` }), lineLink(line));
  };
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "aside" }, key)),
    html("div", { class: "scroller" }, html("div", { class: "drawing", "--natural": width }, html("img", { src: svgAddress(svg), alt: title }), links.map(hotspot))),
  );
}
