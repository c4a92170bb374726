// Plays the video once, and goes on from where it was after a pause, a reload or an outage.

import { keep, kept } from "./storage.js";
import { moveOn, post, say } from "./sending.js";

const REPORT_MS = 1000;
const OUTAGE = "The video or the server cannot be reached. Your place is kept. Please leave this page open.";
const CUT_SHORT = "The video stopped loading. Press the button to go on. If that fails, tell the researcher.";

/**
 * The picture shows only while it plays, so that a pause gives no longer look.
 * @param {HTMLVideoElement} video
 * @param {HTMLButtonElement} button
 * @param {HTMLProgressElement} bar
 */
export function playOnce(video, button, bar) {
  let reached = 0;
  let ended = false;
  let isCutOff = false;
  let mustLoadAgain = false;

  function notePlace() {
    if (!video.hidden && !video.seeking) reached = Math.max(reached, video.currentTime);
    if (reached > Number(kept())) keep(`${reached}`);
    if (video.duration) bar.value = reached / video.duration;
  }

  // The server knows how far an earlier visit, or another tab, has got.
  async function report() {
    const response = await post("/progress", new URLSearchParams({ seconds: `${reached}`, ended: `${ended}` }), true);
    if (response?.status === 204) moveOn();
    if (response?.status !== 200) return false;
    const seconds = Number(await response.text());
    if (seconds > reached) video.currentTime = reached = seconds;
    isCutOff = false;
    say(video.error || mustLoadAgain ? CUT_SHORT : "");
    return true;
  }

  // When the server is lost, the part of the video that has been loaded plays on.
  function cutOff() {
    isCutOff = true;
    if (video.readyState < HTMLMediaElement.HAVE_FUTURE_DATA && !video.ended) {
      mustLoadAgain = true;
      stop();
    }
    if (video.hidden) say(OUTAGE);
  }

  async function resume() {
    // Safari lets a script play only what a tap has played before.
    video.play().catch(() => {});
    video.pause();
    reached = Math.max(reached, Number(kept()) || 0);
    if (!(await report())) return;
    if (mustLoadAgain || video.error) video.load();
    mustLoadAgain = false;
    // Playing a video that has ended would start it again.
    if (reached >= video.duration) {
      button.hidden = ended = true;
      return;
    }
    video.currentTime = reached;
    await video.play();
    say("");
    video.hidden = false;
    button.hidden = true;
    video.scrollIntoView({ block: "nearest" });
    if (video.paused || document.hidden) stop();
  }

  function stop() {
    if (video.hidden) return;
    notePlace();
    ended = video.ended;
    video.pause();
    video.hidden = true;
    button.hidden = ended;
    button.textContent = "Continue the video";
    report().catch(cutOff);
  }

  async function keepReporting() {
    if (ended || isCutOff || !video.hidden) await report().catch(cutOff);
    setTimeout(keepReporting, REPORT_MS);
  }

  button.addEventListener("click", () => {
    button.disabled = true;
    resume()
      .catch(cutOff)
      .finally(() => (button.disabled = false));
  });
  video.addEventListener("timeupdate", notePlace);
  // Media keys can seek even without controls.
  video.addEventListener("seeking", () => {
    const place = Math.min(reached, video.duration);
    if (Math.abs(video.currentTime - place) > 0.1) video.currentTime = place;
  });
  video.addEventListener("pause", stop);
  video.addEventListener("error", () => {
    stop();
    // Pausing also ends the wait in `resume`.
    video.pause();
  });
  // This event also fires as the page is left or reloaded.
  document.addEventListener("visibilitychange", stop);
  keepReporting();
}
