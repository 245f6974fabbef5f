// Keeps the `data-live` part of a page up to date, and takes a watcher along into a game that starts.
import { find } from "./lib/html.js";
import { ask, poll, repeat } from "./lib/network.js";

/** @param {HTMLElement} screen */
export function start(screen) {
  repeat(async () => {
    const part = find("[data-live]", screen);
    if (!part || document.hidden) return "done";
    const { live, revision, playing, follow } = part.dataset;
    const answer = await poll(live, revision);
    if (answer?.status === 304) return "done";
    if (answer?.status === 404) location.reload();
    if (answer?.status !== 200) return "failed";
    if (follow && answer.json.playing && answer.json.playing !== playing) location.assign(follow);
    const page = await ask(location.href);
    if (page?.status !== 200) return "failed";
    part.replaceWith(find("[data-live]", new DOMParser().parseFromString(page.text, "text/html")));
    return "done";
  });
}
