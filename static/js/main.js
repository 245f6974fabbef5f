// Runs on every page.
import { find } from "./lib/html.js";
import { guardLeaving } from "./lib/leaving.js";
import { ROOT } from "./lib/network.js";
import { startScreen } from "./lib/screen.js";

guardLeaving();
startScreen(find(".screen"));

if (find("[data-unsent]")) import("./reminders.js");

// Browsers offer service workers only under HTTPS.
navigator.serviceWorker
  ?.register(`${ROOT}service-worker.js`)
  .then(() => navigator.serviceWorker.ready)
  .then(({ active }) => {
    const tabs = [...document.querySelectorAll(".tabs a")].map((tab) => /** @type {HTMLAnchorElement} */ (tab).href);
    if (find("#game")) active?.postMessage({ keep: [ROOT, ...tabs] });
  })
  .catch(() => {});
