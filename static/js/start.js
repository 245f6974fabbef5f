// The start form: a new row appears when the last is filled, and Enter moves on to the next name.
import { find, hit } from "./lib/html.js";

const FEWEST_ROWS = 4;

/** @param {HTMLElement} screen */
export function start(screen) {
  const rows = /** @type {HTMLElement[]} */ ([...screen.querySelectorAll(".seats li")]);
  /** @type {HTMLInputElement[]} */
  const names = rows.map((row) => find("input", row));
  const list = find(".seats", screen);
  list.append(...rows.filter((row) => row.parentNode !== list));
  find("[data-more-seats]", screen)?.remove();

  const showRows = () => {
    const needed = names.map((name) => name.value.trim() !== "").lastIndexOf(true) + 2;
    rows.forEach((row, index) => {
      row.hidden = index >= Math.max(FEWEST_ROWS, needed);
    });
  };
  showRows();
  list.addEventListener("input", showRows);
  list.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const index = names.indexOf(hit(event, "input"));
    if (event.key !== "Enter" || event.isComposing || !names[index]?.value.trim() || !names[index + 1]) return;
    event.preventDefault();
    names[index + 1].focus();
  });
}
