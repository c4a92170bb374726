// Keeps the answers to one part until the server has them.
//
// Each answer goes with the time at which it was last changed: `t3` with `q3`. Here and on the server the later one wins,
// so neither another tab nor a slow request can put an older answer back.

import { KEY, forget, keep, kept } from "./storage.js";
import { post, say, sendInPlace, valuesOf } from "./sending.js";

const RETRY_MS = 2000;
const OUTAGE =
  "The server cannot be reached. Your answers are kept in this browser, and are saved once it is back. " +
  "Please leave this page open.";

/** @param {HTMLFormElement} form */
function questionsOf(form) {
  return [...form.querySelectorAll(".question")].filter((question) => question instanceof HTMLElement);
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  const fields = valuesOf(form);
  for (const { dataset } of questionsOf(form)) fields.set(`t${dataset.number}`, `${dataset.changed}`);
  return fields;
}

/**
 * Shows those answers of a draft that are newer than the form's.
 * @param {HTMLFormElement} form
 * @param {string} draft
 */
function takeNewer(form, draft) {
  const fields = new URLSearchParams(draft);
  for (const question of questionsOf(form)) {
    const { number, changed } = question.dataset;
    const [time, values] = [Number(fields.get(`t${number}`)), fields.getAll(`q${number}`)];
    if (!(time > Number(changed))) continue;
    question.dataset.changed = `${time}`;
    for (const input of question.querySelectorAll("input")) {
      if (input.type === "number") input.value = values[0] ?? "";
      else input.checked = values.includes(input.value);
    }
    for (const area of question.querySelectorAll("textarea")) area.value = values[0] ?? "";
  }
}

/** @param {HTMLFormElement} form */
export function keepDraft(form) {
  let isSaving = false;
  let isUnsaved = false;
  let hasFailedToSend = false;

  async function save() {
    isUnsaved = true;
    if (isSaving) return;
    isSaving = true;
    while (isUnsaved) {
      isUnsaved = false;
      const fields = fieldsOf(form);
      try {
        if (!(await post("/draft", fields))) return;
        if (kept() === `${fields}`) forget();
        const label = form.querySelector("button")?.textContent;
        say(hasFailedToSend ? `The server is back, and your answers are saved. Press “${label}” to go on.` : "");
      } catch {
        isUnsaved = true;
        say(OUTAGE);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    isSaving = false;
  }

  function keepAndSave() {
    takeNewer(form, kept());
    keep(`${fieldsOf(form)}`);
    save();
  }

  form.addEventListener("input", ({ target }) => {
    const question = target instanceof Element && target.closest(".question");
    if (!(question instanceof HTMLElement)) return;
    // The clock may have been put back.
    question.dataset.changed = `${Math.max(Date.now(), Number(question.dataset.changed) + 1)}`;
    keepAndSave();
  });
  addEventListener("storage", ({ key, newValue }) => {
    if (key === KEY) takeNewer(form, newValue ?? "");
  });
  sendInPlace(form, () => fieldsOf(form), {
    refused(page) {
      const [marked, shown] = [page.querySelector("form"), `${fieldsOf(form)}`];
      if (!marked) throw new Error("The server's page has no form.");
      form.replaceChildren(...marked.childNodes);
      // An answer may have been changed while the request was under way.
      takeNewer(form, shown);
      hasFailedToSend = false;
      say("");
      const faults = form.querySelector(".faults");
      if (faults instanceof HTMLElement) faults.focus();
    },
    // A part that is sent cannot be changed, so only the participant sends it again.
    failed() {
      hasFailedToSend = true;
      keepAndSave();
    },
  });
  if (kept()) keepAndSave();
}
