// Taps and the keyboard, as the names of keys.
import { hit } from "../lib/html.js";

const DOUBLED = 450;
const SAME_SPOT = 24;
/** @type {Record<string, string>} */
const KEYBOARD = { Backspace: "erase", Enter: "enter", " ": "enter", Escape: "cancel" };

/**
 * `press` says whether the pad changed under the finger. A doubled tap must not land on what took its place.
 * @param {HTMLElement} screen @param {(key: string) => boolean} press
 */
export function listen(screen, press) {
  let last = { at: -DOUBLED, x: 0, y: 0, key: "" };

  screen.addEventListener(
    "click",
    (event) => {
      const { timeStamp: at, clientX: x, clientY: y } = event;
      const key = hit(event, "[data-key]")?.dataset.key;
      const pointed = event.detail > 0 || x > 0;
      const again = pointed ? Math.hypot(x - last.x, y - last.y) < SAME_SPOT : key === last.key;
      if (again && at - last.at < DOUBLED) {
        event.preventDefault();
        event.stopPropagation();
      } else if (key) {
        last = { at: press(key) ? at : -DOUBLED, x, y, key };
        // Enter must go on meaning "next" after a tap, and not press the tapped key again.
        if (pointed) hit(event, "[data-key]").blur();
      }
    },
    true,
  );

  addEventListener("keydown", (event) => {
    const name = /^\d$/.test(event.key) ? `digit:${event.key}` : event.key.match(/^Arrow(Left|Right)$/)?.[0];
    const key = name ?? KEYBOARD[event.key];
    const taken = hit(event, key === "enter" ? "a, button, summary, input" : "input");
    if (!key || taken || screen.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat || (key === last.key && event.timeStamp - last.at < DOUBLED)) return;
    last = { at: press(key) ? event.timeStamp : -DOUBLED, x: 0, y: 0, key };
  });
}
