// Keeps in the browser what the server may not have yet: a draft, or the place in the video.

const { tag = "", step = "" } = document.body.dataset;
const OF_PARTICIPANT = `levelboard-study ${tag} `;

/** This key is the same in every tab that shows this step to this participant. */
export const KEY = OF_PARTICIPANT + step;

/**
 * A browser may forbid storage, or have no room. The open page then still retries.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function kept() {
  return withStorage((storage) => storage.getItem(KEY)) ?? "";
}

/** @param {string} text */
export function keep(text) {
  withStorage((storage) => storage.setItem(KEY, text));
}

export function forget() {
  withStorage((storage) => storage.removeItem(KEY));
}

/** The server has moved this participant on, so nothing of theirs need stay on a shared computer. */
export function forgetEarlierPages() {
  withStorage((storage) => {
    const earlier = Object.keys(storage).filter((key) => key.startsWith(OF_PARTICIPANT) && key !== KEY);
    earlier.forEach((key) => storage.removeItem(key));
  });
}
