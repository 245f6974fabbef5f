// With the server out of reach: the rules on this page that have the words asked for.
import { find, html } from "../lib/html.js";
import { _ } from "../lib/words.js";

const MOST = 5;
const TITLE_WEIGHT = 3;

/** The first letters of each word, which is enough to see past most endings. @param {string} text */
function stems(text) {
  const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return (plain.match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 4));
}

/** @param {Element} element @param {string} stem */
const has = (element, stem) => stems(element.textContent ?? "").some((each) => each.startsWith(stem));

/** @param {HTMLElement} screen @param {string} question */
export function filtered(screen, question) {
  const rules = [...screen.querySelectorAll("article")].map((text) => ({ text, title: find("h3", text), score: 0 }));
  for (const stem of new Set(stems(question))) {
    const hits = rules.filter((rule) => has(rule.text, stem));
    // A word that many rules have says little.
    for (const rule of hits) rule.score += (has(rule.title, stem) ? TITLE_WEIGHT : 1) / hits.length;
  }
  const found = rules.filter((rule) => rule.score).sort((one, other) => other.score - one.score);
  const links = found
    .slice(0, MOST)
    .map((rule) => html`<li><a href="#${rule.text.id}">${rule.title.textContent}</a></li>`);
  const note = found.length
    ? _("The full search needs the server. These rules have your words in them:")
    : _("The full search needs the server. No rule has those words, but the whole book is below.");
  return html`<p class="best">${note}</p>${found.length > 0 && html`<ul class="rows menu">${links}</ul>`}`;
}
