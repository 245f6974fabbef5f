// Draws the cards and the pad. templates/macros/cards.html draws cards in the same way.
import { find, html, patch } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { halves } from "./layout.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {{marks: Record<string, string>, names: Record<string, string>}} Words For each suit and rank. */

/** @param {string} code @param {Words} words */
export function spoken(code, { names }) {
  const { rank, suit } = halves(code);
  return rank ? _("the %(rank)s of %(suit)s", { rank: names[rank], suit: names[suit] }) : names[suit];
}

/** @param {HTMLElement} screen @param {Layout} layout @param {Words} words */
export function draw(screen, layout, words) {
  const spots = layout.shown.map((place) => spot(place, layout, words));
  patch(find(".laid", screen), html`<div class="spots">${spots}</div>`);
  for (const half of /** @type {const} */ (["suit", "rank"])) {
    for (const key of screen.querySelectorAll(`.key.${half}`)) {
      const pressed = key.getAttribute("data-key") === `${half}:${layout.half[half]}`;
      key.classList.toggle("go", pressed);
      key.setAttribute("aria-pressed", String(pressed));
      key.toggleAttribute("disabled", half === "rank" && layout.at.holds === "suit");
    }
  }
  find(".how", screen).hidden = layout.places.some((place) => !place.lasting && layout.laid[place.name].length);
}

/** @param {import("./layout.js").Place} place @param {Layout} layout @param {Words} words */
function spot(place, layout, words) {
  const codes = layout.laid[place.name];
  const here = place === layout.at;
  const { rank = "", suit = "" } = here ? layout.half : {};
  const hasRoom = !codes.length || rank || suit || (here && place.holds === "cards");
  const sign = rank || suit ? marks(rank, suit, words) : "+";
  const shape = place.holds === "suit" ? "token" : "";
  const vacant = html`<span class="face vacant ${shape} suit-${suit}" aria-hidden="true">${sign}</span>`;
  const faces = codes.map((code) => face(code, words));
  return html`<button class="spot ${place.optional && "optional"}" data-key="place:${place.name}" aria-pressed="${String(here)}">
    <span class="caption">${place.label}</span> <span class="faces">${faces}${hasRoom && vacant}</span></button>`;
}

/** @param {string} code @param {Words} words */
function face(code, words) {
  const { rank, suit } = halves(code);
  return html`<span class="face ${!rank && "token"} suit-${suit}" role="img"
    aria-label="${spoken(code, words)}">${marks(rank, suit, words)}</span>`;
}

/** @param {string} rank @param {string} suit @param {Words} words */
const marks = (rank, suit, words) => html`${rank && html`<b>${words.marks[rank]}</b>`}${words.marks[suit]}`;

/** @param {import("../lib/fragment.js").Fragment | null} fragment @returns {Markup} */
export function verdict(fragment) {
  if (fragment?.html !== undefined) return { markup: fragment.html };
  const message = fragment?.error?.message ?? _("The referee needs the server, which is out of reach just now.");
  return html`<p class="alert">${message}</p><button class="button" data-key="retry">${_("Ask again")}</button>`;
}

/** On a small screen, as much of the verdict as fits comes into view, and its top above all. @param {Element} shown */
export function reveal(shown) {
  const parts = [...shown.querySelectorAll(".ruling > *, .alert, .cue, .playable, .question")];
  for (const part of parts.reverse()) part.scrollIntoView({ block: "nearest" });
}
