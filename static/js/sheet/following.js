// Takes a phone along with its table: to the next game, to the result, away from a deleted game, out of a freed seat.
import { html } from "../lib/html.js";
import { go } from "../lib/leaving.js";
import { askApi } from "../lib/network.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";
import { whoSatDown } from "./words.js";

/** How long a watcher sees the last round before the result. */
const LAST_LOOK = 3000;
const FREED = "#freed";
const DELETED = "#deleted";

/** @typedef {import("./page.js").Phone} Phone */

/**
 * @param {HTMLElement} screen
 * @param {Phone} phone
 * @returns {() => void} To be called at the start, and whenever the server has been heard from.
 */
export function followTable(screen, phone) {
  const { page, sync } = phone;
  let before = sync.sheet;
  sayWhyHere();
  return () => {
    const { sheet, link } = sync;
    const justEnded = sheet.finished && !before.finished;
    const seated = whoSatDown(before, sheet);
    before = sheet;

    if (seated) toast(seated);
    if (link.shut) leaveShutGame(phone, link.shut);
    else if (link.online && !screen.hidden && isLeftBehind(phone)) go(gameUrl(page, sheet.playing));
    else if (justEnded && page.role === "viewer") setTimeout(showResult, LAST_LOOK);
  };

  function showResult() {
    if (sync.sheet.finished && !sync.sheet.playing && !screen.hidden) go(page.urls.result);
  }
}

/**
 * For a phone that stays behind.
 * @param {Page} page
 * @param {Sheet} sheet
 */
export function wayToNextGame(page, { playing, id }) {
  if (!playing || playing === id) return "";
  return html`<p class="notice"><a href="${gameUrl(page, playing)}">${_("The table is playing another game. Go to it.")}</a></p>`;
}

/**
 * @param {Page} page
 * @param {string | null} game
 */
const gameUrl = (page, game) => `${page.urls.evening}/games/${game}`;

/**
 * Whether the table has gone on to another game, and this phone is neither busy nor here to look back.
 * @param {Phone} phone
 */
function isLeftBehind({ page, sync, pads, outbox }) {
  const { playing, id, finished } = sync.sheet;
  if (!playing || playing === id) return false;
  const isKeeping = page.role === "keeper" && (pads.current || pads.interruption);
  if (isKeeping || outbox.items.length) return false;
  return playing !== page.sheet.playing || Boolean(page.player && !finished);
}

/**
 * @param {Phone} phone
 * @param {Refusal} refusal
 */
async function leaveShutGame({ page, outbox }, { code }) {
  // A bid or a hand has nowhere to go. A keeper's entries stay, to be read or sent from a new link.
  if (page.player) outbox.items = [];
  if (outbox.items.length) return;
  if (code === "unknown-game") return location.replace(`${page.urls.evening}/sheet${DELETED}`);
  // A seat's key dies alone when the seat is freed, and with the watching link when that is replaced.
  const watching = page.player && (await askApi(page.urls.watching_api));
  if (watching && watching.status === 200) location.replace(page.urls.watching + FREED);
}

function sayWhyHere() {
  const { hash, pathname } = location;
  if (hash !== FREED && hash !== DELETED) return;
  history.replaceState(null, "", pathname);
  toast(hash === FREED ? _("Your seat was freed. You can take it again.") : _("That game was deleted."));
}
