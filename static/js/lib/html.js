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
const parser = document.createElement("template");

/**
 * Make an element show this. Only what differs is touched, which is quick and leaves the focus where it is.
 * @param {Element} element @param {Markup} content
 */
export function patch(element, { markup }) {
  if (shown.get(element) === markup) return;
  shown.set(element, markup);
  parser.innerHTML = markup;
  morph(element, parser.content);
}

/** @param {any} node */
const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;

/** @param {Node} parent @param {Node} wanted */
function morph(parent, wanted) {
  const spare = [...parent.childNodes];
  for (const node of [...wanted.childNodes]) {
    const kind = identity(node);
    // Text is too alike to look ahead for.
    const index = (node instanceof Element ? spare : spare.slice(0, 1)).findIndex((old) => identity(old) === kind);
    if (index < 0) {
      parent.insertBefore(node, spare[0] ?? null);
      continue;
    }
    for (const passed of spare.splice(0, index)) passed.remove();
    const old = /** @type {ChildNode} */ (spare.shift());
    if (old.isEqualNode(node)) continue;
    if (old instanceof Element && node instanceof Element) update(old, node);
    else old.nodeValue = node.nodeValue;
  }
  for (const passed of spare) passed.remove();
}

/** Whether a `details` is open is up to the reader. @param {Element} old @param {Element} wanted */
function update(old, wanted) {
  for (const name of old.getAttributeNames())
    if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morph(old, wanted);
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
