// What waits in the phone, in order, until the server has acknowledged it.
// The stored shape is a promise: a later version must still send what this one left.
import { keep, keysUnder, load } from "../lib/storage.js";

const PREFIX = "companion/outbox/1/";

/** @param {{round: number, part: string} | Values} slot */
export const slotKey = ({ round, part }) => `${round}/${part}`;

/** @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (!a || !b || typeof a !== "object") return (a ?? null) === (b ?? null);
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

// Plain http has no `crypto.randomUUID`.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");

/** Every outbox in this browser that holds something: its storage key, and its game's page. */
export const allUnsent = () => keysUnder(PREFIX).map((key) => ({ key, page: load(key)?.page }));

/** Every step reads the storage afresh, since another tab may share it. */
export class Outbox {
  /** @param {Page} page */
  constructor(page) {
    this.key = PREFIX + page.storage;
    this.page = page.urls.page;
  }

  /** @returns {Item[]} */
  get items() {
    return load(this.key)?.items ?? [];
  }

  set items(items) {
    keep(this.key, items.length ? { page: this.page, items } : null);
  }

  /** @param {Item} item It takes the place of one with the same id. */
  put(item) {
    const items = this.items;
    const index = items.findIndex((each) => each.body.id === item.body.id);
    items[index < 0 ? items.length : index] = item;
    this.items = items;
  }

  /**
   * Take an item out. A later entry that was to replace it now replaces `successor`.
   * @param {string} id @param {string | null} successor
   */
  remove(id, successor) {
    const items = this.items.filter((each) => each.body.id !== id);
    for (const { body } of items) if (body.replaces === id) body.replaces = successor;
    this.items = items;
  }
}
