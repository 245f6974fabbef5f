// The referee's page: the pad lays the cards, and the server says what it thinks of them.
import { fetching, filledIn } from "../lib/fragment.js";
import { find, hit, patch } from "../lib/html.js";
import { keep, load } from "../lib/storage.js";
import { halves, Layout } from "./layout.js";
import { draw, reveal, spoken, verdict } from "./view.js";

/** @param {HTMLElement} screen */
export function start(screen) {
  const given = JSON.parse(find(".given", screen).textContent);
  const layout = new Layout(given.places, given.laid);
  const form = find("form", screen);
  const shown = find(".verdict", screen);
  // Inside a game's page, the address belongs to that page.
  const ownsAddress = screen.isConnected;
  /** @type {Record<string, string>} */
  let answers = given.answers;
  let unanswered = false;

  const fetchVerdict = fetching(shown, given.url, (fragment) => {
    unanswered = !fragment;
    patch(shown, verdict(fragment));
    if (!find("details[open]", form)) reveal(shown);
  });

  function ask() {
    const query = new URLSearchParams({ ...answers, ...filledIn(form) });
    for (const [name, codes] of Object.entries(layout.laid)) {
      const typed = codes.map(halves).map(({ rank, suit }) => given.marks[suit][0] + rank);
      if (codes.length) query.set(name, typed.join(","));
    }
    if (ownsAddress) history.replaceState(null, "", `?${query}`);
    fetchVerdict(query);
  }

  /** @param {string} key */
  function press(key) {
    const [action, name, value] = key.split(":");
    const before = JSON.stringify(layout.laid);
    let laid;
    if (action === "suit" || action === "rank") laid = layout.press(action, name);
    else if (action === "place") layout.pick(name);
    else if (action === "erase") layout.erase();
    else if (action === "clear") layout.clear();
    else if (action === "answer") answers[name] = value;
    // An answer was about the cards as they lay.
    const changed = JSON.stringify(layout.laid) !== before;
    if (changed) answers = {};
    draw(screen, layout, given);
    find("details", form)?.removeAttribute("open");
    if (changed) find(".said", screen).textContent = `${laid ? `${spoken(laid, given)}. ` : ""}${layout.at.label}`;
    if (changed || action === "answer" || action === "retry") ask();
    else find(".spot[aria-pressed=true]", screen).scrollIntoView({ block: "nearest" });
  }

  screen.addEventListener("click", (event) => {
    const key = hit(event, "[data-key]")?.dataset.key;
    if (!key) return;
    event.preventDefault();
    press(key);
  });
  addEventListener("keydown", (event) => {
    if (!screen.isConnected || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyFor(event.key, screen, layout);
    if (key) press(key);
  });
  const retry = () => unanswered && ask();
  screen.addEventListener("shown", retry);
  addEventListener("online", retry);

  find(".plain", form).remove();
  find(".pad", screen).hidden = false;
  draw(screen, layout, given);
  const restored = keepSettings(form, `companion/referee/${given.kind}`, ask);
  // A typed card that could not be read is not on the table, so the verdict must be about what is.
  if (restored || (ownsAddress && find(".alert, .question .face", shown))) ask();
}

/**
 * The pad's key for a key on the keyboard. In Swedish, K is first klöver and then kung.
 * @param {string} typed @param {HTMLElement} screen @param {Layout} layout
 */
function keyFor(typed, screen, layout) {
  const keys = [...screen.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(typed)}" i]`)];
  return keys.at(layout.half.suit ? -1 : 0)?.getAttribute("data-key");
}

/**
 * House rules chosen with no game open stay on this phone, unless the address names others.
 * @param {HTMLFormElement} form @param {string} key @param {() => void} changed
 * @returns {boolean} Whether any were brought back.
 */
function keepSettings(form, key, changed) {
  form.addEventListener("change", () => {
    keep(key, filledIn(form));
    changed();
  });
  const kept = load(key) ?? {};
  const named = new URLSearchParams(location.search);
  const choices = [...form.querySelectorAll("input")].filter(
    (input) => input.type === "radio" && !input.checked && !named.has(input.name) && kept[input.name] === input.value,
  );
  for (const choice of choices) choice.checked = true;
  return choices.length > 0;
}
