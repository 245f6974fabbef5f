// What is not sent yet, what was refused, and the way over to a server that came back on another address.
import { html } from "../lib/html.js";
import { isVolatile } from "../lib/storage.js";
import { _ } from "../lib/words.js";
import { slotKey } from "./outbox.js";
import { button, slotName } from "./parts.js";

const CARRIED = "#carry=";

/** @param {Page} page @param {Game} game @param {Sheet} server @param {Item[]} items @param {Link} link */
export function notices(page, game, server, items, link) {
  /** @param {any} value */
  const inWords = (value) => (value ? game.describe(value, server) : _("Nothing entered"));
  if (link.shut) {
    const way = link.shut.code === "unknown-game" && html`<a href="${page.urls.evening}">${_("Evening")}</a>`;
    const kept = items.length > 0 && _("What is not sent stays in this phone, and goes when you open the new link.");
    return html`<div class="notice faulty" role="alert"><p>${link.shut.message} ${way || kept}</p></div>`;
  }
  const [first] = items;
  if (first?.refusal) return refused(first, slotName(page, first.body), inWords, server);
  if (link.online) return html``;
  if (!items.length) return html`<p class="notice">${_("No contact with the server. Trying again…")}</p>`;
  if (page.player) return html`<p class="notice faulty">${_("Yours has not arrived yet. Trying again…")}</p>`;
  const waiting = items
    .filter((item) => item.to === "entries")
    .map(({ body }) => html`<li>${slotName(page, body)}: ${inWords(body.value)}</li>`);
  return html`<div class="notice"><details>
    <summary>${_("Not sent yet: %(number)s. Play on.", { number: items.length })}</summary>
    <div><p>${!isVolatile() && _("They are kept in this phone, and go when the server is back.")}
      ${(isVolatile() || !navigator.serviceWorker?.controller) && _("Keep this page open until the server is back.")}</p>
    <ul>${waiting}</ul>
    <form id="carry"><label>${_("Does the server have a new address? Write it here.")}
      <input name="address" inputmode="url" autocapitalize="none" placeholder="192.168.1.23:8000" required></label>
      <div class="buttons"><button class="button">${_("Carry the entries over")}</button></div></form>
    </div></details></div>`;
}

/** @param {Item} item @param {string} name @param {(value: any) => string} inWords @param {Sheet} server */
function refused({ body, refusal }, name, inWords, server) {
  const conflict = refusal?.code === "conflict";
  const mine = html`<p>${_("Yours: %(value)s", { value: inWords(body.value) })}</p>`;
  const theirs = html`<p>${_("On the sheet: %(value)s", { value: inWords(server.values[slotKey(body)]) })}</p>`;
  const mendable = !body.undoes && body.round <= server.rounds.length;
  const choices = conflict
    ? [button("refused:discard", _("Keep the sheet's")), button("refused:overwrite", _("Use mine"), "primary")]
    : [button("refused:discard", _("Discard")), mendable && button("refused:mend", _("Correct it"), "primary")];
  return html`<div class="notice faulty" role="alert"><p><b>${name}.</b> ${refusal?.message}</p>
    ${conflict && theirs}${!body.undoes && mine}<div class="buttons">${choices}</div></div>`;
}

/**
 * This game on another address, with the waiting items after the #. Null if that is no address.
 * @param {string} address @param {Page} page @param {Item[]} items
 */
export function carryingTo(address, page, items) {
  try {
    const url = new URL(address.includes("//") ? address.trim() : `${location.protocol}//${address.trim()}`);
    url.port ||= address.includes("//") ? "" : location.port;
    const carried = encodeURIComponent(JSON.stringify(items));
    return /^https?:$/.test(url.protocol) ? url.origin + page.urls.page + CARRIED + carried : null;
  } catch {
    return null;
  }
}

/** The items that this page's address brought along. @returns {Item[]} */
export function carriedHere() {
  const { hash, pathname } = location;
  if (!hash.startsWith(CARRIED)) return [];
  history.replaceState(null, "", pathname);
  try {
    /** @type {Item[]} */
    const items = JSON.parse(decodeURIComponent(hash.slice(CARRIED.length)));
    return items.filter((item) => ["entries", "drafts", "fingers"].includes(item.to) && item.body.id);
  } catch {
    return [];
  }
}
