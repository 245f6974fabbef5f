// Vändåtta on the sheet, as templates/vandatta/cells.html draws it.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { cellButton, row } from "../sheet/parts.js";
import { handPoints } from "./scoring.js";

/** @param {number | string} points @param {string} note */
export function score(points, note) {
  return { reads: `${points} ${note}`.trim(), shows: html`<b>${points}</b> ${note && html`<small>${note}</small>`}` };
}

/** @type {Game["rows"]} */
export function rows(line, sheet, editable) {
  return row(line.number, line, sheet, (player) => {
    const note = player === line.winner ? _("won") : line.out.includes(player) ? _("out") : "";
    const content = score(line.points?.[player] ?? "", note);
    const reached = line.points || line.number === sheet.due?.round;
    return editable && reached ? cellButton(line, "result", player, sheet, content) : content.shows;
  });
}

/** @type {Game["summary"]} */
export function summary({ number, dealer }, { names }) {
  return `${_("Round %(number)s", { number })} · ${_("%(name)s deals", { name: names[dealer] })}`;
}

/** @type {Game["news"]} */
export function news({ leader, decks, limit }, { names }) {
  return html`<p class="news"><b>${_("%(name)s starts.", { name: names[leader ?? ""] })}</b>
    ${decks > 1 && _("Use two decks.")} ${limit && _("The limit is %(limit)s points.", { limit })}</p>`;
}

/** @type {Game["describe"]} */
export function describe({ winner, hands }, sheet) {
  const held = sheet.players.filter((player) => sheet.plan.card_points && player in hands);
  const others = held.map((player) => `${sheet.names[player]} ${handPoints(hands[player], sheet)}`);
  return [_("%(name)s went out", { name: sheet.names[winner] }), ...others].join(", ");
}
