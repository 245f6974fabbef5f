// Picking known people by tapping them in seat order. Only someone new is typed.
import { find, hit } from "../lib/dom.js";
import { html, patch } from "../lib/html.js";
import { toast } from "../lib/toast.js";
import { _ } from "../lib/words.js";

/** @typedef {{name: string, colour?: string, initial?: string}} Person */

/** @param {string} name */
const likeness = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/**
 * @param {HTMLElement} section
 * @param {HTMLInputElement[]} rows The form's field for each seat.
 */
export function pickFromChips(section, rows) {
  const dealsFrom = /** @type {HTMLInputElement[]} */ ([...section.querySelectorAll("[name=dealer]")]);
  /** @type {Person[]} */
  const people = [...section.querySelectorAll("option")].map((option) => ({ name: option.value, ...option.dataset }));
  /** @type {Person[]} */
  let seated = [];
  /** @type {Person | undefined} */
  let dealer;

  /** @param {string} name */
  const called = (name) => people.find((person) => likeness(person.name) === likeness(name));

  /** @param {string} name */
  function seat(name) {
    const person = called(name) ?? { name: name.trim() };
    if (!people.includes(person)) people.push(person);
    if (seated.includes(person)) return person;
    if (seated.length < rows.length) seated.push(person);
    else toast(_("There is no room for more players in this game."));
    return person;
  }

  rows.forEach((row, index) => {
    const person = row.value.trim() ? seat(row.value) : undefined;
    if (dealsFrom[index].checked) dealer = person;
  });

  const { chips, newName, taken, dealers } = replaceRows(section);

  function draw() {
    if (!dealer || !seated.includes(dealer)) dealer = undefined;
    const dealing = dealer ? seated.indexOf(dealer) : 0;
    // A name that is still being typed plays too, so that Start never leaves it behind.
    const typed = newName.value.trim();
    const twin = seated.find((person) => person === called(typed));
    const names = [...seated.map((person) => person.name), ...(typed && !twin ? [typed] : [])];
    // Told only at Add or Start, since Bo may be on the way to Bosse.
    newName.setCustomValidity(
      twin
        ? _("There is already a player called %(name)s. Add an initial to tell them apart.", { name: twin.name })
        : "",
    );
    taken.textContent = "";
    rows.forEach((row, index) => {
      row.value = names[index] ?? "";
    });
    dealsFrom[dealing].checked = true;
    patch(chips, html`${people.map((person, index) => chip(person, index, seated.indexOf(person)))}${tools(seated)}`);
    patch(dealers, html`${seated.map((person) => html`<option>${person.name}</option>`)}`);
    dealers.selectedIndex = dealing;
    dealers.disabled = seated.length === 0;
    section.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function seatNewcomer() {
    if (!newName.checkValidity()) return;
    if (newName.value.trim()) seat(newName.value);
    newName.value = "";
    draw();
  }

  function askForNewcomer() {
    find(".newcomer", section).hidden = false;
    seatNewcomer();
    newName.focus();
  }

  /** @param {Person} person */
  function toggle(person) {
    if (seated.includes(person)) seated = seated.filter((other) => other !== person);
    else seat(person.name);
    // They began to type the name, and then found its chip.
    if (person === called(newName.value) && seated.includes(person)) newName.value = "";
  }

  section.addEventListener("click", (event) => {
    const key = hit(event, "button")?.dataset.key;
    if (!key) return;
    if (key === "new" || key === "add") return askForNewcomer();
    if (key === "clear") seated = [];
    else toggle(people[Number(key)]);
    draw();
  });
  newName.addEventListener("input", draw);
  newName.addEventListener("invalid", (event) => {
    event.preventDefault();
    taken.textContent = newName.validationMessage;
    newName.focus();
  });
  newName.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    seatNewcomer();
  });
  dealers.addEventListener("change", () => {
    dealer = seated[dealers.selectedIndex];
    draw();
  });
  draw();
}

/**
 * Hide the rows, but not what was wrong with one of them.
 * @param {HTMLElement} section
 * @returns {{chips: HTMLElement, newName: HTMLInputElement, taken: HTMLElement, dealers: HTMLSelectElement}}
 */
function replaceRows(section) {
  const parts = html`<div class="chips"></div>
    <div class="newcomer" hidden>
      <input aria-label="${_("New player's name")}" placeholder="${_("New player's name")}" dir="auto"
        autocomplete="off" autocapitalize="words" enterkeyhint="enter" aria-describedby="taken">
      <button type="button" class="button" data-key="add">${_("Add")}</button>
    </div>
    <p id="taken" class="error" role="alert"></p>
    <label class="first-dealer">${_("Deals first")} <select></select></label>`;
  section.insertAdjacentHTML("beforeend", parts.markup);
  find("h2", section).textContent = _("Who plays? Tap them clockwise");
  find(".chips", section).after(...section.querySelectorAll("li .error"));
  find("ol", section).hidden = true;
  return {
    chips: find(".chips", section),
    newName: find(".newcomer input", section),
    taken: find("#taken", section),
    dealers: find("select", section),
  };
}

/**
 * @param {Person} person
 * @param {number} index
 * @param {number} seat From 0, or -1 for someone who does not play.
 */
function chip({ name, colour, initial }, index, seat) {
  const avatar =
    initial && html`<span class="avatar person-${colour}" data-initial="${initial}" aria-hidden="true"></span>`;
  return html`<button type="button" class="chip" data-key="${index}" aria-pressed="${String(seat >= 0)}">
    ${avatar}<bdi>${name}</bdi><small class="seat">${seat >= 0 && seat + 1}</small></button>`;
}

/** @param {Person[]} seated */
function tools(seated) {
  return html`<button type="button" class="chip tool" data-key="new">+ ${_("New player")}</button>
    ${seated.length > 0 && html`<button type="button" class="chip tool" data-key="clear">${_("Clear")}</button>`}`;
}
