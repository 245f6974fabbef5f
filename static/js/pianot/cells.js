// Pianot on the sheet, as templates/pianot/cells.html draws it.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { cellButton, row } from "../sheet/parts.js";

/** @param {Line} line */
export function label({ number, cards, balance }) {
  const over = balance && html`<small>${balance > 0 && "+"}${balance}</small>`;
  const even = html`<small class="even">${_("even")}</small>`;
  return html`<sup aria-hidden="true">${number}.</sup>${cards}${balance === 0 ? even : over}`;
}

/** Who has sent a sealed bid, if this round takes them. @param {Line} line @param {Sheet} sheet */
const ready = (line, { drafts }) => (drafts?.round === line.number && !line.bids ? drafts.ready : null);

/** @param {Line} line @param {Sheet} sheet @param {string} player @returns {import("../sheet/parts.js").Content} */
function cell(line, sheet, player) {
  const [bid, tricks, points] = [line.bids, line.tricks, line.points].map((each) => each?.[player]);
  if (points === undefined) {
    const reads = ready(line, sheet)?.includes(player) ? "✓" : String(bid ?? "");
    return { reads, shows: html`<b>${reads}</b>` };
  }
  const reads = _("%(points)s p, bid %(bid)s, took %(tricks)s", { points, bid, tricks });
  if (bid === tricks) return { reads, shows: html`<b>${points}</b> <small>${bid}</small>` };
  const blot = html`<b class="blot" role="img" aria-label="plump ${points}">${points || ""}</b>`;
  return { reads, shows: html`${blot} <small>${tricks}/${bid}</small>` };
}

/** @type {Game["rows"]} */
export function rows(line, sheet, editable) {
  const opens = editable && (line.bids || line.number === sheet.due?.round);
  return row(label(line), line, sheet, (player) => {
    const content = cell(line, sheet, player);
    return opens ? cellButton(line, line.bids ? "tricks" : "bids", player, sheet, content) : content.shows;
  });
}

/** @type {Game["summary"]} */
export function summary({ cards, dealer }, { names }) {
  const hand = cards === 1 ? _("1 card") : _("%(cards)s cards", { cards });
  return `${hand} · ${_("%(name)s deals", { name: names[dealer] })}`;
}

/** What the bids mean at the table, as [headline, meaning, who leads]. @param {Line} line @param {Sheet} sheet */
export function verdict({ balance, leader }, { names }) {
  const leads = _("%(name)s leads.", { name: names[leader ?? ""] });
  if (balance === 0) return [_("Even!"), _("Everyone can make it."), leads];
  if (balance > 0)
    return [_("%(number)s over.", { number: balance }), _("Tricks are scarce: someone will plump."), leads];
  return [_("%(number)s under.", { number: -balance }), _("Tricks to spare: someone will plump."), leads];
}

/** @param {Sheet} sheet */
export function whyAgain({ drafts }) {
  if (drafts?.again === "changed") return _("The round was changed. Everyone enters again.");
  return drafts?.again ? _("The bids came out even. Everyone bids again.") : "";
}

/** @type {Game["news"]} */
export function news(line, sheet) {
  const sent = ready(line, sheet);
  if (sent) {
    const missing = line.seats.filter((player) => !sent.includes(player)).map((player) => sheet.names[player]);
    const waiting = missing.length ? _("Waiting for %(names)s.", { names: missing.join(", ") }) : _("Sending…");
    return html`${whyAgain(sheet) && html`<p class="news even">${whyAgain(sheet)}</p>`}<p class="news">${waiting}</p>`;
  }
  if (!line.bids) return html``;
  const [headline, meaning, leads] = verdict(line, sheet);
  return html`<p class="news${line.balance === 0 && " even"}"><b>${headline}</b> ${meaning} <b>${leads}</b></p>`;
}

/** @type {Game["describe"]} */
export function describe(value, { names, players }) {
  return players
    .filter((player) => player in value)
    .map((player) => `${names[player]} ${value[player]}`)
    .join(", ");
}
