// No tap leads to the browser's error page: a link or a form goes ahead only once the server has answered.
import { hit, toast } from "./html.js";
import { ask, ROOT } from "./network.js";
import { _ } from "./words.js";

/** @type {() => Promise<boolean>} */
let allSent = async () => true;

/** @param {typeof allSent} check Sends what waits in the phone, and says whether all of it went. */
export function beforeLeaving(check) {
  allSent = check;
}

export const sayUnreachable = () => toast(_("That needs the server, which is out of reach just now."));

async function reachable() {
  return (await ask(`${ROOT}healthz`, {}, 3000))?.status === 200;
}

/** @param {string} url */
export async function go(url) {
  if (await reachable()) await allSent();
  else if (!(await keptForOffline(url))) return sayUnreachable();
  location.assign(url);
}

/** @param {string} url */
const keptForOffline = (url) => navigator.serviceWorker?.controller && caches.match(url, { ignoreVary: true });

/** @param {MouseEvent} event @returns {HTMLAnchorElement | null} */
export function plainClick(event) {
  const link = hit(event, "a[href]:not([target], [href^='#'])");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  return link?.href.startsWith(`${location.origin}/`) && !modified && !event.defaultPrevented ? link : null;
}

export function guardLeaving() {
  addEventListener("click", (event) => {
    const link = plainClick(event);
    if (!link) return;
    event.preventDefault();
    go(link.href);
  });

  let cleared = false;
  addEventListener("submit", async (event) => {
    if (cleared || event.defaultPrevented) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const step = form.undoes?.value;
    if (!(await reachable())) return sayUnreachable();
    if (!(await allSent())) return toast(_("Some entries are still on their way. Try again in a moment."));
    // Undo and Redo follow the sheet, which another phone may have changed during the wait.
    if (form.undoes?.value !== step)
      return toast(_("The sheet has changed since, so nothing was taken back. Have a look and try again."));
    cleared = true;
    form.requestSubmit(event.submitter);
    cleared = false;
  });
}
