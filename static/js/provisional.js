// Sums and totals while the server cannot be asked, looked up in the table that it sent (see
// companion/web/cost_table.py). What the table cannot know is NaN, and so is all that builds on it.

import { JOKER, rankOf, split } from "./cards.js";

export const figure = (number) => (Number.isNaN(number) ? "?" : number);

const UNSOLVED = { cards: "" };
const isUnsolved = (hand) => hand?.cards != null || Boolean(hand?.melds);
const takenBy = (spare) => (card) => rankOf(card) in spare.takes;

function declarersScore({ costs }, declared, hands) {
  if (!declared.left) return { points: costs.noSpare };
  const spare = costs.spares[rankOf(declared.left)];
  if (!spare) return {};
  const laysOn = (hand) =>
    hand !== declared && !isUnsolved(hand) && split(hand?.left).some(takenBy(spare));
  if (spare.alone === spare.laidOn || hands.some(laysOn)) return { points: spare.laidOn };
  return hands.some(isUnsolved) ? {} : { points: spare.alone };
}

function leftoversScore({ costs, laysOnMelds }, cards, declared) {
  const mightBeLaid = (card) =>
    (laysOnMelds && (card === JOKER || card !== rankOf(card))) ||
    Object.values(costs.spares).some((spare) => takenBy(spare)(card));
  if (isUnsolved(declared) && cards.some(mightBeLaid)) return {};
  const spare = costs.spares[rankOf(declared?.left ?? "")] ?? { takes: {} };
  const cost = (card) => spare.takes[rankOf(card)] ?? costs.ranks[rankOf(card)];
  return {
    points: cards.reduce((sum, card) => sum + cost(card), 0),
    laid: cards.filter(takenBy(spare)),
  };
}

/** Each player's result in one round, by id. `slot` gives what is entered under a name. */
export function lookUp(keys, before, slot) {
  const down = slot("down").player;
  const hands = [...before.keys()].map((id) => slot(id).hand);
  // The server ignores the hand of a player who is out, spare and all.
  const declared = before.get(down)?.mayBeOut ? UNSOLVED : before.get(down) && slot(down).hand;

  function score(hand, isDown) {
    if (!hand || isUnsolved(hand)) return {};
    if (hand.rummy) return keys.costs.rummy[isDown ? "declarer" : "other"];
    if (hand.points > (isDown ? keys.mostSpare : keys.mostPoints)) return {};
    if (hand.points != null) return hand;
    if (isDown) return declarersScore(keys, hand, hands);
    return leftoversScore(keys, split(hand.left), declared);
  }

  return new Map(
    [...before].map(([id, { total, mayBeOut }]) => {
      const { points = NaN, atMost = Infinity, rummy, laid } = score(slot(id).hand, id === down);
      const after = mayBeOut ? NaN : Math.min(total + points, atMost);
      return [id, { points, rummy, laid, total: after }];
    }),
  );
}

/** Each player's total, by id, after the rounds and false calls that are waiting to be sent. */
export function runningTotals({ seats, keys, version }, waiting) {
  // If the game has changed under them, it may hold the first one already.
  const overtaken = waiting[0] && waiting[0].version !== version;
  let players = new Map(seats.map(({ id, total }) => [id, { total: overtaken ? NaN : total }]));
  for (const { slots, falseCall } of waiting) {
    if (!falseCall) players = lookUp(keys, players, (name) => slots[name] ?? {});
    for (const [id, player] of players) {
      if (id === falseCall) player.total += player.mayBeOut ? NaN : keys.costs.falseCall;
      if (id === falseCall || !falseCall) player.mayBeOut = !(player.total < keys.costs.limit);
    }
  }
  return players;
}
