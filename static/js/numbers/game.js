// The page of a game that takes one number for each player. A game adds its own `rescore`.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { oneCellEach } from "../sheet/cells.js";
import { numberEach, whoDeals } from "../sheet/words.js";
import { pad } from "./pad.js";

/** @type {Omit<Game, "rescore">} */
export const NUMBER_GAME = {
  parts: ["points"],
  rows: oneCellEach("points"),
  padFor: ({ me }) => (me ? null : pad),
  summary: whoDeals,
  news: (_line, sheet) => html`<p class="news">${whoWins(sheet)}</p>`,
  describe: numberEach,
};

/** @param {Sheet} sheet */
export const whoWins = ({ plan }) => (plan.low_wins ? _("Fewest points win.") : _("Most points win."));
