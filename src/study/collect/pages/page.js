// Starts what the page needs.

import { keepDraft } from "./draft.js";
import { forgetEarlierPages } from "./storage.js";
import { sendInPlace, valuesOf } from "./sending.js";
import { playOnce } from "./video.js";

const video = document.querySelector("video");
const button = document.querySelector("button");
const bar = document.querySelector("progress");
if (video && button && bar) playOnce(video, button, bar);

for (const form of document.forms) {
  if (form.elements.namedItem("part")) keepDraft(form);
  else sendInPlace(form, () => valuesOf(form));
}
forgetEarlierPages();
