// Markup from template strings. Whatever is put into one stays text, unless it is markup itself.

/** @param {any} value @returns {string} */
function text(value) {
  if (Array.isArray(value)) return value.map(text).join("");
  if (value === null || value === undefined || value === false) return "";
  return value.markup ?? String(value).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** @param {TemplateStringsArray} strings @param {...any} values @returns {Markup} */
export function html(strings, ...values) {
  return { markup: strings.reduce((sum, string, index) => sum + text(values[index - 1]) + string) };
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fill an element, unless it already shows this. The focus stays on the same `data-key`.
 * @param {Element} element @param {Markup} content
 */
export function patch(element, { markup }) {
  if (shown.get(element) === markup) return;
  shown.set(element, markup);
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.innerHTML = markup;
  if (key) find(`[data-key="${key}"]`, element)?.focus({ preventScroll: true });
}

/** @param {string} selector @param {ParentNode} within @returns {any} */
export const find = (selector, within = document) => within.querySelector(selector);

/** @param {Event} event @param {string} selector @returns {any} */
export const hit = (event, selector) => /** @type {Element} */ (event.target).closest?.(selector);

/** @type {ReturnType<typeof setTimeout>} */
let toastTimer;

/** @param {string} message */
export function toast(message) {
  patch(find("#toast"), html`<p>${message}</p>`);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => patch(find("#toast"), html``), 4000);
}
