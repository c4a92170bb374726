// Plays the video once, and keeps unsent answers on the server. The forms work without it.

/**
 * @param {string} path
 * @param {URLSearchParams} body
 */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", body, keepalive: true });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

/**
 * The picture shows only while it plays, so that a pause gives no longer look.
 * @param {HTMLVideoElement} video
 * @param {HTMLButtonElement} button
 * @param {HTMLProgressElement} bar
 * @param {Element} status
 */
function playOnce(video, button, bar, status) {
  let reached = 0;
  let ended = false;
  const complain = () => {
    status.textContent = "The video or the server cannot be reached. If this lasts, reload the page: your place is kept.";
  };

  // The server knows how far an earlier visit, or another tab, has got.
  async function report() {
    const response = await post("/progress", new URLSearchParams({ seconds: `${reached}`, ended: `${ended}` }));
    if (response.status === 204) {
      location.replace("/");
      return false;
    }
    const seconds = Number(await response.text());
    if (seconds > reached) video.currentTime = reached = seconds;
    if (!video.error) status.textContent = "";
    return true;
  }

  async function resume() {
    // Safari lets a script play only what a tap has played before.
    video.play().catch(() => {});
    video.pause();
    if (!(await report())) return;
    video.currentTime = reached;
    await video.play();
    video.hidden = false;
    button.hidden = true;
    video.scrollIntoView({ block: "nearest" });
    if (video.paused || document.hidden) stop();
  }

  function stop() {
    if (video.hidden) return;
    if (!video.seeking) reached = Math.max(reached, video.currentTime);
    ended = video.ended;
    video.pause();
    video.hidden = true;
    button.hidden = ended;
    button.textContent = "Continue the video";
    report().catch(complain);
  }

  button.addEventListener("click", () => {
    button.disabled = true;
    resume()
      .catch(complain)
      .finally(() => (button.disabled = false));
  });
  video.addEventListener("timeupdate", () => {
    if (!video.hidden && !video.seeking) reached = Math.max(reached, video.currentTime);
    bar.value = reached / video.duration || 0;
  });
  // Media keys can seek even without controls.
  video.addEventListener("seeking", () => {
    const place = Math.min(reached, video.duration);
    if (Math.abs(video.currentTime - place) > 0.1) video.currentTime = place;
  });
  video.addEventListener("pause", stop);
  video.addEventListener("error", complain);
  // This also fires as the page is left or reloaded.
  document.addEventListener("visibilitychange", stop);
  setInterval(() => {
    if (ended || !video.hidden) report().catch(complain);
  }, 1000);
}

/** @param {HTMLFormElement} form */
function keepDraft(form) {
  let isSaving = false;
  let isStale = false;
  // One request at a time, so that an older draft cannot overtake a newer.
  form.addEventListener("input", async () => {
    isStale = true;
    if (isSaving) return;
    isSaving = true;
    while (isStale) {
      isStale = false;
      const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
      // Sending the part repeats every answer, and shows any failure.
      await post("/draft", new URLSearchParams(fields)).catch(() => {});
    }
    isSaving = false;
  });
}

const video = document.querySelector("video");
const button = document.querySelector("button");
const bar = document.querySelector("progress");
const status = document.querySelector("[role=status]");
if (video && button && bar && status) playOnce(video, button, bar, status);

const form = document.querySelector("form[action='/answers']");
if (form instanceof HTMLFormElement) keepDraft(form);
