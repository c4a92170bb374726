// Talks to the server without leaving the page, so that an outage loses nothing.

/** A request that hangs for so long counts as failed. */
const TIMEOUT_MS = 20_000;

/**
 * Shows a line at the foot of the window, or none.
 * @param {string} words
 */
export function say(words) {
  const status = document.querySelector("[role=status]");
  // A screen reader would repeat the line at each retry if it were set again.
  if (status && status.textContent !== words) status.textContent = words;
}

/** @param {Response} response */
export async function pageOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** @param {HTMLFormElement} form */
export function valuesOf(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}

let isOver = false;

/**
 * Throws if the request should be made again. It returns `null` once this page is over: the participant has moved on,
 * or the page was made for another.
 * @param {string} path
 * @param {URLSearchParams} body
 * @param {boolean} [keepalive] Lets the request outlive the page. Browsers allow that only for small ones.
 */
export async function post(path, body, keepalive = false) {
  if (isOver) return null;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const url = `${path}?tag=${document.body.dataset.tag}`;
  const response = await fetch(url, { method: "POST", body, keepalive, redirect: "manual", signal });
  if (response.type === "opaqueredirect" || response.status === 409) {
    moveOn();
    return null;
  }
  if (response.ok || response.status === 422) return response;
  const notice = [403, 410].includes(response.status) && (await pageOf(response)).querySelector("main");
  if (!notice) throw new Error(`The server answered ${response.status}.`);
  isOver = true;
  document.querySelector("main")?.replaceWith(notice);
  say("");
  return null;
}

/** Goes to the page that the participant is at. */
export function moveOn() {
  if (!isOver) location.replace("/");
  isOver = true;
}

/**
 * Sends the form when it is submitted, and stays on it if that fails.
 * @param {HTMLFormElement} form
 * @param {() => URLSearchParams} fields
 * @param {{ refused?: (page: Document) => void, failed?: () => void }} [on]
 */
export function sendInPlace(form, fields, on = {}) {
  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    form.ariaBusy = "true";
    try {
      const response = await post(new URL(form.action).pathname, fields());
      if (response) on.refused?.(await pageOf(response));
    } catch {
      say("That could not be sent. Please try again in a moment. If this lasts, tell the researcher.");
      on.failed?.();
    }
    isSending = false;
    form.ariaBusy = null;
  });
}
