// The cards laid before the referee, and the place that the pad fills next. No rule of any game is in here.

/**
 * As `Place` in companion/web/disputes/rulings.py.
 * @typedef {object} Place
 * @property {string} name
 * @property {string} label
 * @property {"card" | "cards" | "suit"} holds
 * @property {boolean} optional
 * @property {[string, string] | null} after
 * @property {string | null} spills_into
 * @property {boolean} lasting
 */

/** @param {string} code A card, rank then suit, or a suit alone. */
export const halves = (code) => ({ rank: code.slice(0, -1), suit: code.slice(-1) });

export class Layout {
  /** @param {Place[]} places @param {Record<string, string[]>} laid */
  constructor(places, laid) {
    this.places = places;
    this.laid = laid;
    /** The half of a card that waits for the other. @type {{rank?: string, suit?: string}} */
    this.half = {};
    this.at = this.due();
    /** Whether `at` was chosen by a tap, to change what it holds. */
    this.picked = false;
  }

  get shown() {
    return this.places.filter(({ after }) => !after || halves(this.laid[after[0]].at(-1) ?? "").rank === after[1]);
  }

  /** The first place that must be filled and is not, or else the last of them. */
  due() {
    const needed = this.shown.filter((place) => !place.optional);
    return needed.find((place) => !this.laid[place.name].length) ?? needed[needed.length - 1];
  }

  /** @param {string} name */
  pick(name) {
    this.at = this.shown.find((place) => place.name === name) ?? this.at;
    this.picked = true;
    this.half = {};
  }

  /** @param {"rank" | "suit"} half @param {string} value @returns {string | undefined} What was laid, if anything. */
  press(half, value) {
    if (this.at.holds === "suit") return half === "suit" ? this.lay(value) : undefined;
    this.half[half] = value;
    const { rank, suit } = this.half;
    return rank && suit ? this.lay(rank + suit) : undefined;
  }

  /** @param {string} code */
  lay(code) {
    const { name, holds, optional, spills_into } = this.at;
    const before = this.laid[name];
    if (spills_into && !this.picked) this.set(spills_into, [...this.laid[spills_into], ...before]);
    this.set(name, holds === "cards" ? [...before, code] : [code]);
    const takesMore = holds === "cards" && (optional || before.length > 0);
    if (!takesMore) this.at = this.due();
    this.picked = false;
    this.half = {};
    return code;
  }

  /** Take back half a card, else the last one here, else the last one before here. */
  erase() {
    const waiting = this.half.rank || this.half.suit;
    this.half = {};
    if (waiting) return;
    if (this.at.optional && !this.laid[this.at.name].length) {
      this.at = this.due();
      return;
    }
    const upToHere = this.shown.slice(0, this.shown.indexOf(this.at) + 1);
    this.at = upToHere.reverse().find((place) => this.laid[place.name].length) ?? this.due();
    this.set(this.at.name, this.laid[this.at.name].slice(0, -1));
  }

  clear() {
    for (const place of this.places) if (!place.lasting) this.laid[place.name] = [];
    this.half = {};
    this.at = this.due();
  }

  /** What hung on the old cards, such as a called suit, goes with them. @param {string} name @param {string[]} codes */
  set(name, codes) {
    this.laid[name] = codes;
    for (const place of this.places) if (place.after?.[0] === name) this.laid[place.name] = [];
  }
}
