// What all views share: the latest news, the address, and what is kept in the browser.

/** @import { Edition, Level, News, Subject } from "./types.js" */

export const MODES = ["cinematic", "first-person", "third-person", "godlike", "fixed"];

/** @type {{news: ?News}} */
export const store = { news: null };

/** @type {() => Edition} Views are shown only once there is one. */
export function edition() {
  if (!store.news?.edition) throw new Error("the level has not been read yet");
  return store.news.edition;
}

/** @type {() => Level} */
export const level = () => edition().level;

/** @type {() => string} It changes with each save. */
export const stamp = () => `${store.news?.process}/${edition().number}`;

/** @type {() => string} It also changes when a search that had given a draft comes to its end. */
export const answerStamp = () => [stamp(), ...[edition().verdict, edition().listing].map((answer) => Boolean(answer?.is_draft))].join("/");

/** @type {(subject: Subject) => boolean} */
export function isReady({ kind }) {
  return kind === "solution" ? Boolean(edition().listing) : !["soft-lock", "breach"].includes(kind) || Boolean(edition().verdict);
}

/** @type {(text: ?string) => ?Subject} From its form in an address, such as `solution:3`. */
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
  const key = () => `${name} ${store.news?.path}`;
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
