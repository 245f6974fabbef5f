// House rules at the referee: chosen on the page when no game is open, and adopted from a verdict.
import { find } from "../lib/dom.js";
import { filledIn } from "../lib/fragment.js";
import { ask } from "../lib/network.js";
import { keep, load } from "../lib/storage.js";

/** @param {string} kind */
const storageKey = (kind) => `companion/referee/${kind}`;

/**
 * @param {HTMLFormElement} form
 * @param {string} kind
 */
export const keepSettings = (form, kind) => keep(storageKey(kind), { ...filledIn(form), usual: form.dataset.usual });

/**
 * Settings stay on this phone, unless the address names others, or the group has since played by other rules.
 * @param {HTMLFormElement} form
 * @param {string} kind
 * @returns {boolean} Whether any were brought back.
 */
export function restoreSettings(form, kind) {
  const kept = load(storageKey(kind)) ?? {};
  if ((kept.usual ?? "") !== form.dataset.usual) return false;
  const named = new URLSearchParams(location.search);
  const unchecked = [...form.querySelectorAll("input")].filter((input) => input.type === "radio" && !input.checked);
  const choices = unchecked.filter((input) => !named.has(input.name) && kept[input.name] === input.value);
  for (const choice of choices) choice.checked = true;
  return choices.length > 0;
}

/**
 * In a game, the offer's own form saves the rule. With no game, it becomes the page's setting.
 * @param {HTMLElement} button
 * @param {HTMLFormElement} settings
 * @param {string} kind
 * @returns {Promise<boolean>} Whether the rule now holds.
 */
export async function adopt(button, settings, kind) {
  const offer = button.closest("form");
  if (offer) {
    const answer = await ask(offer.action, { method: "POST", body: new URLSearchParams(filledIn(offer)) });
    return answer?.status === 200;
  }
  const [, name, value] = String(button.dataset.key).split(":");
  find(`[name="${name}"][value="${value}"]`, settings).checked = true;
  keepSettings(settings, kind);
  return true;
}
