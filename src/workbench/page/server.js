// Talks to the program.

/** @import { Status, Problem } from "./types.js" */

export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    const [{ message, hint }] = problems;
    super(hint ? `${message} (${hint})` : message);
  }
}

/** @type {(name: string, body: unknown, signal?: AbortSignal) => Promise<Response>} */
async function post(name, body, signal) {
  const response = await fetch(`/calls/${name}`, { method: "POST", body: JSON.stringify(body), signal });
  if (response.status === 422) throw new Refusal(await response.json());
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template T
 * @param {string} name
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function call(name, body = null, signal = undefined) {
  return (await post(name, body, signal)).json();
}

/**
 * The picture is still to be decoded, which can go on while the next is asked for.
 * @template T
 * @param {string} name
 * @param {unknown} body
 * @returns {Promise<[T, Blob]>}
 */
export async function callForFrame(name, body) {
  const bytes = new Uint8Array(await (await post(name, body)).arrayBuffer());
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), new Blob([bytes.subarray(end + 1)], { type: "image/jpeg" })];
}

/** @type {() => () => AbortSignal} Each signal that it gives calls off the work of the one before. */
export function newestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {(hear: (status: ?Status) => void) => Promise<never>} `hear` gets `null` while the program cannot be reached. */
export async function followStatus(hear) {
  for (let serial = -1; ; ) {
    /** @type {?Status} */
    const status = await fetch(`/status/${serial}`).then((response) => response.json()).catch(() => null);
    if (status?.serial !== serial) hear(status);
    serial = status?.serial ?? -1;
    if (!status) await pause(1000);
  }
}
