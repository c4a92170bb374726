// What all views share: the latest status, the address, and what is kept in the browser.

/** @import { Snapshot, Level, Status, Subject } from "./types.js" */

export const MODES = ["cinematic", "first-person", "third-person", "godlike", "fixed"];

/** @type {{status: ?Status}} */
export const store = { status: null };

/** @type {() => Snapshot} Views are shown only once there is a snapshot. */
export function snapshot() {
  if (!store.status?.snapshot) throw new Error("the level has not been read yet");
  return store.status.snapshot;
}

/** @type {() => Level} */
export const level = () => snapshot().level;

/** @type {() => string} Returns a stamp that changes with each save. */
export const stamp = () => `${store.status?.process}/${snapshot().number}`;

/** @type {() => string} Returns a stamp that also changes when a search that had given a draft comes to its end. */
export const answerStamp = () => [stamp(), ...[snapshot().verdict, snapshot().listing].map((answer) => Boolean(answer?.is_draft))].join("/");

/** @type {(subject: Subject) => boolean} */
export function isReady({ kind }) {
  return kind === "solution" ? Boolean(snapshot().listing) : !["soft-lock", "breach"].includes(kind) || Boolean(snapshot().verdict);
}

/** @type {(text: ?string) => ?Subject} Reads a subject from its form in an address, such as `solution:3`. */
export function subjectOf(text) {
  const [, kind, rest = ""] = /^([a-z-]+):(.+)$/s.exec(text ?? "") ?? [];
  if (kind === "story") return { kind, name: rest };
  const isNumbered = kind === "solution" || kind === "soft-lock" || kind === "breach";
  return isNumbered && /^\d{1,9}$/.test(rest) ? { kind, number: Number(rest) } : null;
}

/** @type {(view: string, place?: Record<string, string | number | null | undefined>) => string} */
export function address(view, place = {}) {
  const pairs = Object.entries(place).flatMap(([name, value]) => (value || value === 0 ? [[name, String(value)]] : []));
  return `#${view}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/**
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {{get: () => T, set: (value: T) => void}} A value that each tab keeps for this level. A new tab starts with the
 *   one that was set last, so closing the browser loses nothing.
 */
export function kept(name, usual) {
  const key = () => `${name} ${store.status?.path}`;
  /** @type {Map<string, T>} */
  const values = new Map();
  return {
    get() {
      if (!values.has(key())) values.set(key(), JSON.parse(sessionStorage.getItem(key()) ?? localStorage.getItem(key()) ?? "null"));
      return values.get(key()) ?? usual;
    },
    set(value) {
      const [text, last] = [value, values.get(key()) ?? usual].map((one) => JSON.stringify(one));
      // A tab that only redraws must not replace what another tab has kept.
      if (text === last) return;
      values.set(key(), value);
      try {
        [sessionStorage, localStorage].forEach((storage) => storage.setItem(key(), text));
      } catch {
        // The browser's storage is full. The value then lasts as long as the page.
      }
    },
  };
}
