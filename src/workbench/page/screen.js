// A canvas that shows frames as they come.

import { html } from "./dom.js";

export class Screen {
  #painted = 0;
  #sent = 0;

  /**
   * @param {number} width
   * @param {import("./dom.js").Attributes} attributes
   */
  constructor(width, attributes) {
    this.canvas = html("canvas", { width, height: Math.floor((width * 9) / 16), ...attributes });
    this.context = this.canvas.getContext("bitmaprenderer");
  }

  /** @type {(jpeg: Blob) => Promise<void>} A frame that is decoded after a later one is dropped. */
  async paint(jpeg) {
    const number = ++this.#sent;
    const bitmap = await createImageBitmap(jpeg);
    if (number < this.#painted) return bitmap.close();
    this.#painted = number;
    this.context?.transferFromImageBitmap(bitmap);
    this.canvas.dataset.frames = String(Number(this.canvas.dataset.frames ?? 0) + 1);
  }
}

/** The keys that are down, by their place on the keyboard. */
export class HeldKeys {
  /** @type {Set<string>} */
  #down = new Set();

  /** @param {RegExp} codes */
  constructor(codes) {
    this.codes = codes;
    addEventListener("keyup", ({ code }) => this.#down.delete(code));
    addEventListener("blur", () => this.#down.clear());
  }

  /** @type {(event: KeyboardEvent) => boolean} Returns whether the key is one of those that it follows. */
  press({ code }) {
    return this.codes.test(code) && Boolean(this.#down.add(code));
  }

  /** @type {(less: string, more: string) => number} */
  axis(less, more) {
    return Number(this.#down.has(more)) - Number(this.#down.has(less));
  }

  /** @type {() => boolean} */
  hasShift() {
    return this.#down.has("ShiftLeft") || this.#down.has("ShiftRight");
  }
}
