// Bids and tricks: one tap for each player. The last tap saves, if the numbers hold.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { button, eraseKey, movedTo, NAME, padKey, playerKey, promptBar, question } from "../sheet/parts.js";
import { clockwiseFrom } from "../sheet/seating.js";
import { same, sum } from "../sheet/values.js";
import { numberFrom, numberKeys } from "./numbers.js";
import { trumpKeys } from "./trump.js";
import { news, verdict } from "./words.js";

/** @typedef {{numbers: Numbers, cursor?: string, typed?: string}} State */
/** @typedef {ReturnType<typeof survey>} Survey */

/** @param {PadContext} context */
function askingOrder({ line, part, sheet }) {
  const { bidding, first_bidder } = sheet.house_rules;
  if (part !== "bids" || bidding !== "in_turn") return line.seats;
  const fromTheLeft = clockwiseFrom(line.seats, line.dealer);
  return first_bidder === "dealer" ? [line.dealer, ...fromTheLeft.slice(0, -1)] : fromTheLeft;
}

/**
 * Where things stand. The seats and the cards can change under a half-entered round.
 * @param {State} state
 * @param {PadContext} context
 */
function survey(state, context) {
  const { line, part, sheet } = context;
  const order = askingOrder(context);
  const given = line.seats.filter((player) => state.numbers[player] <= line.cards);
  const numbers = Object.fromEntries(given.map((player) => [player, state.numbers[player]]));
  const blank = order.filter((player) => !given.includes(player));
  const total = sum(numbers);
  const holds = part === "bids" ? total !== line.cards || sheet.house_rules.allow_even_bids : total === line.cards;
  const complete = !blank.length && holds;
  // A complete row asks about nobody until a cell is tapped, so that no tap overwrites a number unasked.
  const firstToAsk = complete ? undefined : (blank[0] ?? order[0]);
  const cursor = order.find((player) => player === state.cursor) ?? firstToAsk;
  return { order, numbers, blank, cursor, total, holds, complete, untouched: !given.length };
}

/**
 * The number that makes the sum equal the cards, when no one else is left to enter. Otherwise below 0.
 * @param {Survey} now
 * @param {Line} line
 */
function makesItEven({ blank, cursor, numbers, total }, { cards }) {
  if (!cursor || blank.some((player) => player !== cursor)) return -1;
  return cards - total + (numbers[cursor] ?? 0);
}

/**
 * The tricks if only this player missed, or if nobody did. Null where the bids rule it out.
 * @param {Line} line
 * @param {string} player
 */
function onlyMiss({ seats, bids, balance, cards }, player) {
  const tricks = { ...bids, [player]: bids[player] - balance };
  const sameSeats = seats.length === Object.keys(bids).length;
  return sameSeats && seats.every((each) => tricks[each] >= 0 && tricks[each] <= cards) ? tricks : null;
}

/** @param {PadContext} context */
function shortcuts({ line, sheet }) {
  const possible = line.seats.filter((player) => onlyMiss(line, player));
  if (!possible.length) return "";
  if (line.balance === 0) return padKey(`miss:${possible[0]}`, _("Everyone made it"), { style: "go" });
  const keys = line.seats.map((player) => {
    const name = _("Only %(name)s missed", { name: sheet.names[player] });
    return playerKey(`miss:${player}`, player, sheet, { style: "quiet", off: !possible.includes(player), name });
  });
  return html`<div class="quick${keys.length > 6 && " many"}"><p>${_("Only one missed:")}</p><div>${keys}</div></div>`;
}

/**
 * @param {Survey} now
 * @param {PadContext} context
 */
function fault({ blank, holds, total }, { line, part }) {
  if (blank.length || holds) return "";
  const facts = { total, cards: line.cards };
  return part === "bids"
    ? _("The bids may not add up to %(cards)s at this table.", facts)
    : _("That makes %(total)s of %(cards)s. Tap a cell to change it.", facts);
}

/**
 * @param {string} part
 * @param {{name: string}} facts
 */
const asking = (part, facts) =>
  part === "bids" ? _("What does %(name)s bid?", facts) : _("How many tricks did %(name)s take?", facts);

const askingToSave = () => _("Is the row right? Save it, or tap a cell.");

/**
 * The sum so far.
 * @param {Survey} now
 * @param {PadContext} context
 */
function count(now, { line, part, sheet }) {
  const left = line.cards - now.total;
  if (part === "tricks" && left < 0) return html`<b>${_("%(number)s too many", { number: -left })}</b>`;
  if (part === "tricks") return _("%(left)s to go", { left });
  const facts = { total: now.total, cards: line.cards, number: makesItEven(now, line) };
  const hint = sheet.house_rules.allow_even_bids ? _("%(number)s makes it even", facts) : _("not %(number)s", facts);
  return html`${_("Bids: %(total)s of %(cards)s", facts)} ${facts.number >= 0 && html`<b>${hint}</b>`}`;
}

/**
 * @param {Survey} now
 * @param {PadContext} context
 */
function keys(now, { line, part, sheet }) {
  const barred = part === "bids" && !sheet.house_rules.allow_even_bids;
  const marked = { style: barred ? "quiet" : "hinted", small: part === "bids" && _("even") };
  const even = makesItEven(now, line);
  const looks = (/** @type {number} */ number) => (number === even ? marked : { off: !now.cursor });
  return numberKeys(line.cards, looks, eraseKey(now.untouched));
}

/**
 * Take off the number at the cursor, or else the one before it.
 * @param {State} state
 * @param {Survey} now
 */
function erase(state, { order, cursor, numbers }) {
  const from = cursor ?? order[order.length - 1];
  state.cursor = [from, ...clockwiseFrom(order, from).reverse()].find((player) => player in numbers) ?? from;
  delete state.numbers[state.cursor];
}

/** @type {Pad<State>} */
export const pad = {
  begin: ({ value }) => ({ numbers: { ...value } }),

  press(state, key, context) {
    const before = survey(state, context);
    const { order, cursor, numbers } = before;
    const wasTyping = state.typed;
    const number = numberFrom(state, key, context.line.cards);
    state.cursor = movedTo(key, order, cursor) ?? cursor;
    if (key.startsWith("miss:")) return { save: onlyMiss(context.line, key.slice("miss:".length)) };
    if (key === "force") return { save: numbers, force: true };
    if (key === "enter" && !wasTyping && before.complete) return { save: numbers };
    if (key === "erase" && !wasTyping) erase(state, before);
    if (number === undefined || !cursor) return;

    state.numbers[cursor] = number;
    const now = survey(state, context);
    if (now.complete) return { save: now.numbers, wrote: true };
    state.cursor = clockwiseFrom(order, cursor).find((player) => now.blank.includes(player)) ?? cursor;
    return { say: `${context.sheet.names[cursor]} ${number}.` };
  },

  view(state, context) {
    const { line, part, sheet, value } = context;
    const now = survey(state, context);
    const wrong = fault(now, context);
    const tricks = part === "tricks";
    const unsaved = now.complete && !(now.cursor && same(now.numbers, value));
    const prompt = now.cursor
      ? question(asking(part, NAME), now.cursor, sheet, count(now, context))
      : promptBar(askingToSave(), count(now, context));
    return html`${trumpKeys(context)}${tricks && !value && !wrong && news(line, sheet)}
      ${tricks && now.untouched && line.bids && shortcuts(context)}
      ${wrong && html`<div class="notice faulty inline"><p>${wrong}</p>${tricks && button("force", _("Save anyway"))}</div>`}
      ${unsaved && padKey("enter", _("Save"), { style: "go" })}${prompt}${keys(now, context)}`;
  },

  boxes(state, context) {
    const { numbers, cursor } = survey(state, context);
    const typing = cursor && state.typed ? { [cursor]: `${state.typed}…` } : {};
    return { part: context.part, shown: { ...numbers, ...typing }, cursor };
  },

  prompt(state, context) {
    const { cursor } = survey(state, context);
    if (!cursor) return askingToSave();
    return asking(context.part, { name: context.sheet.names[cursor] });
  },

  remark(state, context) {
    const { line, part, sheet } = context;
    const now = survey(state, context);
    const justBid = part === "tricks" && line.bids && now.untouched;
    return justBid ? Object.values(verdict(line, sheet)).join(" ") : fault(now, context);
  },
};
