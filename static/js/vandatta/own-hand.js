// On a player's own phone: counting their hand, and sending it to the keeper's pad.
import { html } from "../lib/html.js";
import { _ } from "../lib/words.js";
import { NAME, padKey, question } from "../sheet/parts.js";
import { same } from "../sheet/values.js";
import { changeMode, counted, fault, handKeys, heldCards, toCount, toHand, worth } from "./hand.js";
import { handPoints } from "./scoring.js";
import { margin, whyAgain } from "./words.js";

/** @typedef {{counts: Record<string, import("./hand.js").Count>, touched?: boolean}} State */

/**
 * @param {State} state
 * @param {PadContext} context
 */
function survey(state, context) {
  const me = /** @type {string} */ (context.me);
  const sent = context.drafts?.values[me];
  const count = state.counts[me] ?? toCount(sent);
  const hand = toHand(count, context.sheet);
  const wrong = hand ? fault(hand, [hand], context) : "";
  // Sending an emptied hand takes back the one that was sent.
  return { me, sent, count, hand, wrong, canSend: !wrong && !same(hand, sent) };
}

/** @type {NonNullable<Game["agrees"]>} */
export function agrees(state, { winner, hands }, player, sheet) {
  if (!sheet.plan.card_points) return false;
  const hand = toHand(state.counts[player] ?? toCount(), sheet);
  if (!hand) return winner === player;
  return player in hands && handPoints(hand, sheet) === handPoints(hands[player], sheet);
}

/** @param {ReturnType<typeof survey>} now */
function sendLabel({ hand, sent }) {
  if (sent && !hand) return _("Take it back");
  return sent && same(hand, sent) ? `✓ ${_("Sent")}` : _("Send");
}

/** @param {{name: string}} facts */
const asking = (facts) => _("What do you have left, %(name)s?", facts);

/** @type {Pad<State>} */
export const ownHandPad = {
  begin: () => ({ counts: {} }),

  press(state, key, context) {
    const { me, count, hand, canSend } = survey(state, context);
    if (key.startsWith("mode:")) return changeMode(state, key);
    if (key === "enter" && canSend) {
      state.touched = false;
      return { draft: { player: me, value: hand }, say: _("Sent") };
    }
    const changed = counted(count, key, !state.touched, context.sheet);
    if (!changed) return;
    state.counts[me] = changed;
    state.touched = true;
    return { say: _("%(points)s p", { points: worth(changed, context.sheet) }) };
  },

  view(state, context) {
    const now = survey(state, context);
    const { me, count, hand, wrong } = now;
    const send = padKey("enter", sendLabel(now), { style: "go word wide", off: !now.canSend });
    const aside = wrong ? html`<b>${wrong}</b>` : margin(me, hand, context);
    return html`${!now.sent && whyAgain(context)}${question(asking(NAME), me, context.sheet, aside)}
      ${heldCards(count, context.sheet)}${handKeys(count, hand ? [hand] : [], context, send)}`;
  },

  boxes(state, context) {
    const { me, hand } = survey(state, context);
    const ready = Object.fromEntries((context.drafts?.ready ?? []).map((player) => [player, "✓"]));
    return {
      part: "result",
      shown: { ...ready, [me]: hand ? handPoints(hand, context.sheet) : undefined },
      cursor: me,
    };
  },

  prompt: (state, context) => asking({ name: context.sheet.names[survey(state, context).me] }),
};
