// Runs on every page.
import { find, html, patch } from "./lib/html.js";
import { guardLeaving } from "./lib/leaving.js";
import { ROOT } from "./lib/network.js";
import { startScreen } from "./lib/screen.js";
import { _ } from "./lib/words.js";
import { pagesWithUnsent } from "./sheet/outbox.js";

guardLeaving();
startScreen(find(".screen"));

const reminders = find("[data-unsent]");
if (reminders) {
  const reminder = _("This phone holds entries that are not sent yet. Open the game to send them.");
  patch(reminders, html`${pagesWithUnsent().map((url) => html`<a href="${url}">${reminder}</a>`)}`);
}

// Browsers offer service workers only under HTTPS.
navigator.serviceWorker
  ?.register(`${ROOT}service-worker.js`)
  .then(() => navigator.serviceWorker.ready)
  .then(({ active }) => {
    const tabs = [...document.querySelectorAll(".tabs a")].map((tab) => /** @type {HTMLAnchorElement} */ (tab).href);
    if (find("#game")) active?.postMessage({ keep: [ROOT, ...tabs] });
  })
  .catch(() => {});
