// What waits in the phone, in order, until the server has acknowledged it.
// The stored shape is a promise: a later version must still send what this one left.
import { keep, keptText, keysUnder, load } from "../lib/storage.js";
import { slotKey } from "./slots.js";

const PREFIX = "companion/outbox/1/";

// Plain http has no `crypto.randomUUID`.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");

/**
 * Every outbox in this browser that holds something.
 * @returns {{key: string, page: string, title?: string, items: Item[]}[]}
 */
export const allUnsent = () => keysUnder(PREFIX).map((key) => ({ key, items: [], ...load(key) }));

/** Every step reads the storage afresh, since another tab may share it. */
export class Outbox {
  /** @param {Page} page */
  constructor(page) {
    this.key = PREFIX + page.storage;
    this.game = { page: page.urls.page, title: page.title };
    /** @type {{text?: string | null, items: Item[]}} */
    this.read = { text: null, items: [] };
  }

  /** The same list until it is changed. */
  get items() {
    const text = keptText(this.key);
    if (text !== this.read.text) this.read = { text, items: load(this.key)?.items ?? [] };
    return this.read.items;
  }

  set items(items) {
    keep(this.key, items.length ? { ...this.game, items } : null);
  }

  /** @param {Item} item It takes the place of one with the same id. */
  put(item) {
    const items = [...this.items];
    const index = items.findIndex((each) => each.body.id === item.body.id);
    items[index < 0 ? items.length : index] = item;
    this.items = items;
  }

  /**
   * Take an item out.
   * @param {string} id
   * @param {string | null} successor What a later entry replaces, if it was to replace this one.
   */
  remove(id, successor) {
    this.items = this.items
      .filter(({ body }) => body.id !== id)
      .map((item) => (item.body.replaces === id ? { ...item, body: { ...item.body, replaces: successor } } : item));
  }

  /**
   * The entry that holds the others back, if it is a value for this slot.
   * @param {Slot} slot
   */
  refusedIn(slot) {
    const [first] = this.items;
    const isHere = first?.refusal && !first.body.undoes && slotKey(first.body) === slotKey(slot);
    return isHere ? first.body : null;
  }

  /** @param {Item["body"]} entry */
  dropOthersInSlotOf(entry) {
    this.items = this.items.filter(({ body }) => body.id === entry.id || slotKey(body) !== slotKey(entry));
  }
}
