// Short messages in the corner, and the PDFs and videos that are being made.

import { button, capitalised, fill, html, quoted } from "./dom.js";
import { call, pause } from "./server.js";

/** @import { Job } from "./types.js" */

export const toasts = html("div", { class: "toasts", role: "status" });

/** @type {(text: string, isFault?: boolean, undo?: () => void) => void} */
export function tell(text, isFault = false, undo = undefined) {
  const undoing = undo && button("Undo", () => (toast.remove(), undo()), { class: "undo" });
  const toast = html("div", { class: isFault ? "toast fault" : "toast" }, html("p", {}, quoted(text), " ", undoing));
  toast.append(button("×", () => toast.remove(), { class: "bare", "aria-label": "Close" }));
  [...toasts.querySelectorAll(".toast:not(.job)")].slice(0, -1).forEach((old) => old.remove());
  toasts.append(toast);
  setTimeout(() => toast.remove(), isFault || undo ? 15_000 : 4000);
}

/** @type {(error: unknown) => string} */
export const wordsOf = (error) => `${capitalised(error instanceof Error ? error.message : String(error))}.`;

/** @type {(error: unknown) => boolean} Returns whether the error only means that newer work has called a request off. */
export const isCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

/** @type {(error: unknown) => void} */
export function complain(error) {
  if (!isCalledOff(error)) tell(wordsOf(error), true);
}

/** @type {(request: object) => Promise<void>} Shows the progress, and downloads the file once it is made. */
export async function make(request) {
  /** @type {{number: number}} */
  const { number } = await call("make", request);
  const body = html("div");
  const toast = html("div", { class: "toast job" }, body, button("×", () => toast.remove(), { class: "bare", "aria-label": "Close" }));
  toasts.append(toast);
  for (; ; await pause(300)) {
    const { name, progress: [done, total], file, problem } = /** @type {Job[]} */ (await call("jobs"))[number];
    if (problem) return toast.remove(), tell(`${name} was not made: ${problem.message}.`, true);
    if (file) {
      const link = html("a", { href: `/downloads/${number}`, download: name }, name);
      fill(body, link, html("small", {}, `It is also kept as ${file}.`));
      return link.click();
    }
    const bar = html("progress", { max: total || null, value: total ? done : null, "aria-label": name });
    fill(body, html("p", {}, name), bar, html("small", { "aria-hidden": true }, total ? `${done} of ${total}` : "Choosing the shots…"));
  }
}
