// What the screen says about a round of Pianot.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { dueLine } from "../sheet/slots.js";
import { whoDeals } from "../sheet/words.js";

/** @type {Game["summary"]} */
export function summary(line, sheet) {
  const { cards } = line;
  const hand = cards === 1 ? _("1 card") : _("%(cards)s cards", { cards });
  return `${hand} · ${whoDeals(line, sheet)}`;
}

/**
 * What the bids mean at the table.
 * @param {Line} line
 * @param {Sheet} sheet
 */
export function verdict({ balance, leader }, { names }) {
  const leads = _("%(name)s leads.", { name: names[leader ?? ""] });
  const facts = { number: Math.abs(balance) };
  if (balance === 0) return { headline: _("Even!"), meaning: _("Everyone can make it."), leads };
  if (balance > 0) {
    return { headline: _("%(number)s over.", facts), meaning: _("Tricks are scarce: someone will plump."), leads };
  }
  return { headline: _("%(number)s under.", facts), meaning: _("Tricks to spare: someone will plump."), leads };
}

/** @param {Sheet} sheet */
export function whyAgain({ drafts }) {
  if (drafts?.again === "changed") return _("The round was changed. Everyone enters again.");
  return drafts?.again ? _("The bids came out even. Everyone bids again.") : "";
}

/** @type {NonNullable<Game["whyNoDrafts"]>} */
export function whyNoDrafts(sheet) {
  const hasSeats = sheet.phones && dueLine(sheet)?.seats.some((player) => sheet.on_phones.includes(player));
  const wouldBeSealed = hasSeats && sheet.due?.part === "bids" && sheet.house_rules.bidding !== "in_turn";
  return wouldBeSealed && !sheet.drafts ? _("You bid with fingers this round.") : "";
}

/** @type {Game["news"]} */
export function news(line, sheet) {
  if (line.bids) {
    const { headline, meaning, leads } = verdict(line, sheet);
    return html`<p class="news${line.balance === 0 && " even"}"><b>${headline}</b> ${meaning} <b>${leads}</b></p>`;
  }
  const { drafts, names } = sheet;
  if (drafts?.round !== line.number) return html``;
  const missing = line.seats.filter((player) => !drafts.ready.includes(player)).map((player) => names[player]);
  const waiting = missing.length ? _("Waiting for %(names)s.", { names: missing.join(", ") }) : _("Sending…");
  return html`${drafts.again && html`<p class="news again">${whyAgain(sheet)}</p>`}<p class="news">${waiting}</p>`;
}
