// The keys from 0 to the cards in hand.
import { html } from "../lib/html.js";
import { padKey } from "../sheet/parts.js";

/** @param {number} cards @param {(number: number) => Parameters<typeof padKey>[2]} options @param {any} last */
export function numberKeys(cards, options, last) {
  const count = cards + 2;
  // Rows of five, but wider where that would take four rows or leave the last key alone in one.
  const columns = count <= 6 ? count : count > 18 ? 7 : count > 15 || count === 11 ? 6 : 5;
  const keys = Array.from({ length: cards + 1 }, (_unused, number) =>
    padKey(`number:${number}`, number, options(number)),
  );
  return html`<div class="keys numbered of-${columns}">${keys}${last}</div>`;
}

/**
 * The number that a key completes, if any. On a keyboard, a 1 or 2 that could begin a larger number
 * waits in `state.typed` for another digit, or for Enter.
 * @param {{typed?: string}} state @param {string} key @param {number} cards
 */
export function numberFrom(state, key, cards) {
  const [kind, digits] = key.split(":");
  const typed = state.typed ?? "";
  state.typed = "";
  if (kind === "number") return Number(digits);
  if (kind === "enter" && typed) return Number(typed);
  if (kind !== "digit") return undefined;
  const number = Number(typed + digits);
  if (number > 0 && number * 10 <= cards) state.typed = String(number);
  else if (number <= cards) return number;
  return undefined;
}
