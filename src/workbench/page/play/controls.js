// The keys and the mouse, as each camera mode uses them.

import { HeldKeys } from "../screen.js";
import { MODES } from "../store.js";

/** The camera turns by these degrees for a pixel of the mouse, and for a second of an arrow key. */
const [BY_MOUSE, BY_KEY] = [0.16, 130];
/** A press that moves by more pixels is a drag. */
const SLOP = 5;

export class Controls {
  mode = MODES[0];
  keys = new HeldKeys(/^(Key[WASD]|Arrow.*|Shift.*|Equal|Minus)$/);
  /** @type {object[]} */
  #commands = [];
  #camera = { turn: [0, 0], pan: [0, 0], zoom: 0, recentre: false };
  #dragged = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    canvas.addEventListener("pointerdown", ({ pointerId }) => ((this.#dragged = 0), this.#isLocked() || canvas.setPointerCapture(pointerId)));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("click", (event) => this.#click(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => (event.preventDefault(), (this.#camera.zoom -= Math.sign(event.deltaY) / 5)), { passive: false });
  }

  /** @type {() => boolean} */
  isMouseLook() {
    return this.mode.endsWith("-person");
  }

  /** @type {() => boolean} */
  #isLocked() {
    return document.pointerLockElement === this.canvas;
  }

  /** @type {(command: object) => void} */
  send(command) {
    this.#commands.push(command);
  }

  /** @type {(mode: string) => void} */
  switchTo(mode) {
    this.mode = mode;
    this.send({ do: "mode", mode });
    if (!this.isMouseLook()) document.exitPointerLock();
  }

  /** @type {() => void} */
  recentre() {
    this.#camera.recentre = true;
  }

  /** @type {(event: PointerEvent) => void} From above, the left button pans and any other orbits. */
  #move({ buttons, shiftKey, movementX, movementY }) {
    const { turn, pan } = this.#camera;
    this.#dragged += buttons && !this.#isLocked() ? Math.hypot(movementX, movementY) : 0;
    if (this.mode === "godlike" && buttons === 1 && !shiftKey && this.#dragged > SLOP) {
      this.#camera.pan = [pan[0] - movementX / this.canvas.clientHeight, pan[1] + (1.4 * movementY) / this.canvas.clientHeight];
    } else if (this.#isLocked() || (buttons && this.#dragged > SLOP)) {
      this.#camera.turn = [turn[0] + movementX * BY_MOUSE, turn[1] - movementY * BY_MOUSE];
    }
  }

  /** @type {(event: MouseEvent) => void} */
  #click({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.canvas;
    if (this.#isLocked()) this.send({ do: "click", at: [0.5, 0.5] });
    else if (this.#dragged > SLOP) return;
    // Where a browser refuses the lock, dragging turns the camera instead.
    else if (this.isMouseLook()) Promise.resolve(this.canvas.requestPointerLock()).catch(() => {});
    else this.send({ do: "click", at: [offsetX / clientWidth, offsetY / clientHeight] });
  }

  /** @type {(seconds: number) => object} Returns all that the player has done since the last call. */
  take(seconds) {
    const { keys, mode } = this;
    const [{ turn, pan, zoom, recentre }, commands] = [this.#camera, this.#commands];
    const [walk, arrows] = [[keys.axis("KeyA", "KeyD"), keys.axis("KeyS", "KeyW")], [keys.axis("ArrowLeft", "ArrowRight"), keys.axis("ArrowDown", "ArrowUp")]];
    [this.#camera, this.#commands] = [{ turn: [0, 0], pan: [0, 0], zoom: 0, recentre: false }, []];
    const camera = {
      turn: turn.map((degrees, axis) => degrees + arrows[axis] * BY_KEY * seconds * (axis ? 0.5 : 1)),
      pan: pan.map((heights, axis) => heights + walk[axis] * seconds),
      zoom: zoom + keys.axis("Minus", "Equal") * seconds,
      recentre,
    };
    return { seconds, walk: mode === "godlike" ? [0, 0] : walk, run: keys.hasShift(), camera, commands };
  }
}
