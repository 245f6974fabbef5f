// Pieces of markup that every game's sheet and pad are built from.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { clockwiseFrom } from "./forward.js";

/** @param {string} key @param {any} label @param {{small?: any, style?: string, off?: boolean, name?: string}} options */
export function padKey(key, label, { small, style = "", off, name } = {}) {
  return html`<button class="key ${style}" data-key="${key}"${off && " disabled"}${name && html` aria-label="${name}"`}>
    <span>${label}</span>${small && html`<small>${small}</small>`}</button>`;
}

/** @param {boolean} off */
export const eraseKey = (off) => padKey("erase", "⌫", { style: "quiet", off, name: _("Erase") });

/** @param {any} left @param {any} right */
export const promptBar = (left, right) => html`<p class="prompt"><span>${left}</span> <span>${right}</span></p>`;

/** A translated sentence with its %(name)s picked out. @param {string} sentence @param {string} name */
export function naming(sentence, name) {
  const [before, after] = sentence.split("\0");
  return html`${before}<b><bdi>${name}</bdi></b>${after}`;
}

/** Stands in for the name in a sentence for `naming`. */
export const NAME = { name: "\0" };

/**
 * One row of the sheet. A player who is not dealt in gets a note; `cell` fills in the others.
 * @param {any} label @param {Line} line @param {Sheet} sheet @param {(player: string) => any} cell
 */
export function row(label, line, sheet, cell) {
  /** @param {string} player */
  const absent = (player) => {
    const points = line.points?.[player];
    return line.resting.includes(player)
      ? html`${points ? html`<b>${points}</b> ` : ""}<small>${_("rests")}</small>`
      : "–";
  };
  const cells = sheet.players.map(
    (player) => html`<td>${line.seats.includes(player) ? cell(player) : absent(player)}</td>`,
  );
  return html`<tr><th scope="row">${label}</th>${cells}</tr>`;
}

/** @typedef {{shows: Markup, reads: string}} Content */

/**
 * A cell that opens its slot with the pad on its player.
 * @param {Line} line @param {string} part @param {string} player @param {Sheet} sheet @param {Content} content
 */
export function cellButton(line, part, player, sheet, { shows, reads }, current = false) {
  return html`<button class="cell" data-key="cell:${line.number}:${part}:${player}"
    aria-label="${sheet.names[player]}: ${reads || _("blank")}"${current && html` aria-current="true"`}>${shows}</button>`;
}

/** A place to write in. @param {number | string | undefined} value @returns {Content} */
export function box(value) {
  const reads = String(value ?? "");
  return { reads, shows: html`<span class="box${reads && " filled"}"><b>${reads}</b></span>` };
}

/**
 * Where a tapped cell or an arrow moves the pad, if `key` is one.
 * @param {string} key @param {string[]} players @param {string} cursor
 */
export function movedTo(key, players, cursor) {
  if (key === "ArrowRight") return clockwiseFrom(players, cursor)[0];
  if (key === "ArrowLeft") return clockwiseFrom(players, cursor).at(-2);
  return players.find((player) => key === `player:${player}`);
}

/** @param {Page} page @param {Slot | Values} slot */
export function slotName(page, { round, part }) {
  return round ? _("%(part)s, round %(round)s", { part: page.parts[part], round }) : page.parts[part];
}

/** @param {string} key @param {string} label */
export const button = (key, label, style = "") =>
  html`<button class="button ${style}" data-key="${key}">${label}</button>`;
