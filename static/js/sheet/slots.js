// Finding a slot on the sheet, and putting it into words.
import { _ } from "../lib/words.js";

/** @param {Slot | Values} slot */
export const slotKey = ({ round, part }) => `${round}/${part}`;

/**
 * The id of the entry that counts there.
 * @param {Sheet} sheet
 * @param {Slot} slot
 */
export const entryIn = (sheet, slot) => sheet.slots[slotKey(slot)] ?? null;

/**
 * @param {Page} page
 * @param {Slot | Values} slot
 */
export function slotName(page, { round, part }) {
  return round ? _("%(part)s, round %(round)s", { part: page.parts[part], round }) : page.parts[part];
}

/**
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {Slot | Values} slot
 * @param {any} value
 */
export function entryInWords(game, sheet, { part }, value) {
  if (!value) return _("Nothing entered");
  if (game.parts.includes(part)) return game.describe(value, sheet);
  return game.describeDeal?.(value) || _("A change");
}

/** @param {Sheet} sheet */
export const dueLine = (sheet) => sheet.due && sheet.rounds[sheet.due.round - 1];
