import { run } from "../sheet/page.js";
import { whoDeals } from "../sheet/words.js";
import { rows } from "./cells.js";
import { agrees, ownHandPad } from "./own-hand.js";
import { pad } from "./pad.js";
import { rescore } from "./scoring.js";
import { describe, news } from "./words.js";

/** @type {Game["padFor"]} */
function padFor({ drafts, me, line }) {
  if (me) return drafts && line.seats.includes(me) ? ownHandPad : null;
  return pad;
}

/** @param {HTMLElement} screen */
export const start = (screen) =>
  run(screen, { parts: ["result"], rescore, padFor, rows, summary: whoDeals, news, describe, agrees });
