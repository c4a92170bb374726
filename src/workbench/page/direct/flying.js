// The free camera, and a path for it.

/** @import { Lens, Point, Point3 } from "../types.js" */

/** The camera flies at these metres a second, and turns at these radians a second. */
const [SPEED, TURNING] = [3.5, 1.5];
/** A drawn path gets a point every so many metres, at this height. */
const [PATH_STEP, PATH_HEIGHT] = [1.5, 1.9];

/** @type {(lens: Lens, right: number, up: number) => Lens} Turns the camera by so many radians. */
export function turned({ from, to, lens }, right, up) {
  const [x, y, z] = to.map((along, axis) => along - from[axis]);
  const [heading, tilt] = [Math.atan2(y, x) - right, Math.max(-1.5, Math.min(1.5, Math.atan2(z, Math.hypot(x, y)) + up))];
  const reach = Math.max(2, Math.hypot(x, y, z));
  const flat = reach * Math.cos(tilt);
  return { from, lens, to: [from[0] + flat * Math.cos(heading), from[1] + flat * Math.sin(heading), from[2] + reach * Math.sin(tilt)] };
}

/** @type {(lens: Lens, keys: import("../screen.js").HeldKeys, seconds: number) => ?Lens} Returns the camera after a flight, or `null` if no key moves it. */
export function flown(lens, keys, seconds) {
  const [right, ahead, up] = [keys.axis("KeyA", "KeyD"), keys.axis("KeyS", "KeyW"), keys.axis("KeyQ", "KeyE")];
  const [turn, tilt] = [keys.axis("KeyJ", "KeyL"), keys.axis("KeyK", "KeyI")];
  if (![right, ahead, up, turn, tilt].some(Boolean)) return null;
  const { from, to } = turned(lens, turn * TURNING * seconds, tilt * TURNING * seconds);
  const [heading, metres] = [Math.atan2(to[1] - from[1], to[0] - from[0]), SPEED * seconds * (keys.hasShift() ? 3 : 1)];
  const way = [ahead * Math.cos(heading) + right * Math.sin(heading), ahead * Math.sin(heading) - right * Math.cos(heading), up];
  /** @type {(point: Point3) => Point3} */
  const moved = ([x, y, z]) => [x + way[0] * metres, y + way[1] * metres, z + way[2] * metres];
  return { from: moved(from), to: moved(to), lens: lens.lens };
}

/** @type {(lens: Lens, halvings: number) => Lens} */
export const zoomed = (lens, halvings) => ({ ...lens, lens: Math.max(10, Math.min(300, lens.lens * 2 ** halvings)) });

/** @type {(path: Lens[], at: Point, floor: number, focus: Point3) => Lens[]} Returns the path with one more point, if `at` is far enough on. */
export function drawnOn(path, [x, y], floor, focus) {
  const last = path[path.length - 1]?.from;
  const isFarEnough = !last || Math.hypot(last[0] - x, last[1] - y) >= PATH_STEP;
  return isFarEnough ? [...path, { from: [x, y, floor + PATH_HEIGHT], to: focus, lens: 26 }] : path;
}
