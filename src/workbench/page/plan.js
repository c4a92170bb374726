// The floor plan, with routes, people and a camera on it. It is in metres, with y turned to run down.

import { fill, html, svg } from "./dom.js";

/** @import { Area, Lens, Level, Panel, Point, Whereabouts } from "./types.js" */
/** @typedef {{room: number, at?: Point, color: string, label: string, isThing?: boolean}} Token */
/** @typedef {{floor: number, drawing: SVGSVGElement, over: SVGGElement, unit: number, figure: HTMLElement}} Sheet */

/** @type {(area: Area, attributes: import("./dom.js").Attributes, ...children: Node[]) => SVGRectElement} */
const box = ([[left, bottom], [right, top]], attributes, ...children) =>
  svg("rect", { x: left, y: -top, width: right - left, height: top - bottom, ...attributes }, ...children);

/** @type {(points: Point[]) => string} */
const joined = (points) => points.map(([x, y]) => `${x},${-y}`).join(" ");

/** @type {(area: Area) => Point} */
const middle = ([low, high]) => [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];

export class Plan {
  element = html("div", { class: "plan" });
  /** @type {Sheet[]} */
  #sheets = [];
  /** @type {SVGPathElement[]} */
  #rooms = [];
  /** @type {?Level} */
  #level = null;
  #drawn = "";

  /** @param {{room?: (index: number) => void, door?: (line: number) => void}} [clicks] */
  constructor(clicks = {}) {
    this.clicks = clicks;
  }

  /** @type {(level: Level) => void} Clears all that is on it. */
  reset(level) {
    const layout = JSON.stringify([level.rooms, level.passages, level.rounds]);
    this.#level = level;
    if (layout !== this.#drawn) {
      [this.#drawn, this.#rooms] = [layout, []];
      const floors = [...new Set(level.rooms.map(({ floor }) => floor))].sort((one, other) => other - one);
      this.#sheets = floors.map((floor) => this.#sheet(level, floor, floors.length > 1));
      fill(this.element, this.#sheets.map(({ figure }) => figure));
    }
    this.#sheets.forEach(({ over }) => fill(over));
  }

  /** @type {(level: Level, floor: number, isTitled: boolean) => Sheet} */
  #sheet({ rooms, passages, rounds }, floor, isTitled) {
    const corners = rooms.filter((room) => room.floor === floor).flatMap(({ rings }) => rings[0]);
    const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => -y)];
    const [left, top] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
    const [width, height] = [Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
    const unit = Math.max(width, height, 14) / 30;
    const drawn = rooms.flatMap((room, index) => {
      if (room.floor !== floor) return [];
      const [[x, y], [right, upper]] = room.area;
      const size = Math.min(unit, (right - x - 0.6) / (0.56 * Math.max(room.label.length, 1)), (upper - y) / 2);
      const d = room.rings.map((ring) => `M${joined(ring)}Z`).join("");
      this.#rooms[index] = svg("path", { d, class: "room", "data-room": room.name, click: () => this.clicks.room?.(index) }, svg("title", {}, room.label));
      return [this.#rooms[index], svg("path", { d, class: `watch ${room.watch}` }), svg("text", { x: x + 0.35, y: -upper + size + 0.2, "font-size": size }, room.label)];
    });
    const doors = passages.flatMap(({ ends, corridor, is_guarded, is_marked, line }) => {
      const own = ends.filter(({ room }) => rooms[room].floor === floor);
      const kind = `door${is_guarded ? " guarded" : ""}${is_marked ? " marked" : ""}`;
      const leaves = own.map(({ area }) => box(area, { class: kind, click: () => this.clicks.door?.(line) }, svg("title", {}, `line ${line}`)));
      return corridor && own.length ? [box(corridor, { class: "corridor" }), ...leaves] : leaves;
    });
    const patrols = rounds.filter(({ room }) => rooms[room].floor === floor).map(({ points }) => svg("polyline", { class: "round", points: joined(points) }));
    const over = svg("g", { class: "over" });
    const drawing = svg("svg", { viewBox: `${left} ${top} ${width} ${height}`, role: "img", "aria-label": `The plan of floor ${floor}` }, drawn, doors, patrols, over);
    return { floor, drawing, over, unit, figure: html("figure", {}, isTitled && html("figcaption", {}, `Floor ${floor}`), drawing) };
  }

  /** @type {(room: number, draw: (unit: number) => SVGElement[]) => void} */
  #add(room, draw) {
    const sheet = this.#sheets.find(({ floor }) => floor === this.#level?.rooms[room]?.floor);
    sheet?.over.append(...draw(sheet.unit));
  }

  /** @type {(rooms: number[]) => void} */
  light(rooms) {
    this.#rooms.forEach((room, index) => room.classList.toggle("lit", rooms.includes(index)));
  }

  /** @type {(room: number) => void} */
  showFloorOf(room) {
    this.#sheets.forEach(({ floor, figure }) => (figure.hidden = floor !== this.#level?.rooms[room]?.floor));
  }

  /** @type {(route: Panel["route"], kind: string, lane: number) => void} Draws a route from the middle of each room to that of the next. */
  route(route, kind, lane) {
    const { rooms = [], passages = [] } = this.#level ?? {};
    for (const [passage, from] of route.filter(([passage]) => passages[passage])) {
      const { ends, is_marked } = passages[passage];
      const [near, far] = ends[0].room === from ? ends : [ends[1], ends[0]];
      const [start, end] = [near, far].map(({ room }) => middle(rooms[room].area));
      const [out, on] = [[start, ...near.turns, near.at], [end, ...far.turns, far.at].reverse()];
      /** @type {[number, Point[]][]} */
      const lines = is_marked ? [[near.room, out], [far.room, on]] : [[near.room, [...out, ...on]]];
      for (const [room, points] of lines) {
        this.#add(room, (unit) => [svg("polyline", { class: `route ${kind}`, points: joined(points), transform: `translate(${lane * unit} ${lane * unit})` })]);
      }
    }
  }

  /** @type {(tokens: Token[]) => void} Tokens with no exact place line up in their room. */
  place(tokens) {
    /** @type {number[]} */
    const counts = [];
    for (const { room, at, color, label, isThing } of tokens) {
      this.#add(room, (unit) => {
        const [[left, bottom], [right]] = this.#level?.rooms[room].area ?? [[0, 0], [0, 0]];
        const [nth, across] = [(counts[room] = (counts[room] ?? -1) + 1), Math.max(1, Math.floor((right - left) / (1.3 * unit) - 0.3))];
        const [x, y] = at ?? [left + unit * (0.9 + 1.3 * (nth % across)), bottom + unit * (0.9 + 1.3 * Math.floor(nth / across))];
        return [svg("circle", { class: "token", cx: x, cy: -y, r: unit * (isThing ? 0.3 : 0.5), fill: color }, svg("title", {}, label))];
      });
    }
  }

  /** @type {(room: number, lens: Lens) => void} */
  camera(room, { from: [x, y], to, lens }) {
    const [ahead, half] = [Math.atan2(to[1] - y, to[0] - x), Math.atan(18 / lens)];
    this.#add(room, (unit) => {
      /** @type {(side: number) => Point} */
      const rim = (side) => [x + 6 * unit * Math.cos(ahead + side * half), y + 6 * unit * Math.sin(ahead + side * half)];
      return [svg("polygon", { class: "wedge", points: joined([[x, y], ...[-1, -0.5, 0, 0.5, 1].map(rim)]) }), svg("circle", { cx: x, cy: -y, r: unit * 0.3 })];
    });
  }

  /** @type {(room: number, points: Point[]) => void} */
  path(room, points) {
    this.#add(room, (unit) => [
      svg("polyline", { class: "route other", points: joined(points) }),
      ...points.map(([x, y]) => svg("circle", { class: "knot", cx: x, cy: -y, r: unit * 0.28 })),
    ]);
  }

  /** @type {(level: Level, where: Whereabouts) => void} Shows one floor, at one instant. */
  follow(level, { room, lens, people }) {
    this.reset(level);
    this.showFloorOf(room);
    this.light([room]);
    this.camera(room, lens);
    this.place(people.flatMap((one) => level.cast.filter(({ name }) => name === one.name).map((own) => ({ ...own, ...one }))));
  }

  /** @type {(event: PointerEvent) => ?Point} Returns where the pointer is on the first floor that is shown. */
  pointOf({ clientX, clientY }) {
    const matrix = this.#sheets.find(({ figure }) => !figure.hidden)?.drawing.getScreenCTM();
    const point = matrix && new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    return point ? [point.x, -point.y] : null;
  }
}
