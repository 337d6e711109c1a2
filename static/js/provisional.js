// Sums and totals while the server cannot be asked, looked up in the table that it sent (see
// companion/web/cost_table.py). What the table cannot know is NaN, and so is all that builds on it.

import { JOKER, namedHand, rankOf, split } from "./cards.js";

export const figure = (number) => (Number.isNaN(number) ? "?" : `${number}`.replace("-", "−"));

const reaches = (total, { costs }) => total >= (costs.limit ?? Infinity);
const UNSOLVED = { cards: "" };
const isUnsolved = (hand) => hand?.cards != null || Boolean(hand?.melds);
/** A card is listed by its rank, unless it counts otherwise. */
const listed = (card, costs) => (card in costs.ranks ? card : rankOf(card));
const takenBy = (spare) => (card) => rankOf(card) in spare.takes;

function declarersScore({ costs }, declared, hands) {
  if (!declared.left) return { points: costs.noSpare };
  const spare = costs.spares[listed(declared.left, costs)];
  if (!spare) return {};
  const laysOn = (hand) =>
    hand !== declared && !isUnsolved(hand) && split(hand?.left).some(takenBy(spare));
  if (spare.alone === spare.laidOn || hands.some(laysOn)) return { points: spare.laidOn };
  return hands.some(isUnsolved) ? {} : { points: spare.alone };
}

function leftoversScore({ costs, laysOnMelds, cuts, other }, cards, declared, cut) {
  if (cuts && !cut && cards.length) return {};
  const mightBeLaid = (card) =>
    (laysOnMelds && (card === JOKER || card !== rankOf(card))) ||
    Object.values(costs.spares).some((spare) => takenBy(spare)(card));
  if (isUnsolved(declared) && cards.some(mightBeLaid)) return {};
  const spare = costs.spares[rankOf(declared?.left ?? "")] ?? { takes: {} };
  const cost = (card) =>
    rankOf(card) === cut
      ? costs.cut
      : (spare.takes[rankOf(card)] ?? costs.ranks[listed(card, costs)]);
  const points = cards.reduce((sum, card) => sum + cost(card), 0);
  return {
    points: Math.min(points, other.most),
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
    const who = isDown ? "declarer" : "other";
    const { least, most } = keys[who] ?? keys.other;
    if (hand.points != null) return hand.points >= least && hand.points <= most ? hand : {};
    if (hand.left == null) return keys.costs.named[namedHand(hand, keys)?.name]?.[who] ?? {};
    if (isDown) return declarersScore(keys, hand, hands);
    return leftoversScore(keys, split(hand.left), declared, slot("wild").wild);
  }

  return new Map(
    [...before].map(([id, { total, mayBeOut, atLimit }]) => {
      const { points = NaN, atMost = Infinity, rummy, laid } = score(slot(id).hand, id === down);
      const after = mayBeOut ? NaN : Math.min(total + points, atMost);
      return [id, { points, rummy, laid, total: after, atLimit: atLimit || reaches(after, keys) }];
    }),
  );
}

/** Each player's total, by id, after the rounds and false calls that are waiting to be sent. */
export function runningTotals({ seats, keys, version, number }, waiting) {
  const { limit, target, lastRound } = keys.costs;
  let played = number - 1;
  // If the game has changed under them, it may hold the first one already.
  const overtaken = waiting[0] && waiting[0].version !== version;
  let players = new Map(seats.map(({ id, total }) => [id, { total: overtaken ? NaN : total }]));
  for (const { slots, falseCall } of waiting) {
    if (!falseCall) players = lookUp(keys, players, (name) => slots[name] ?? {});
    for (const [id, player] of players) {
      if (id === falseCall) player.total += player.mayBeOut ? NaN : keys.costs.falseCall;
      if (id === falseCall) player.atLimit ||= reaches(player.total, keys);
      if (id === falseCall || !falseCall) player.mayBeOut = !(player.total < (limit ?? Infinity));
    }
    if (!falseCall) played++;
    const mayBeOver =
      played >= (lastRound ?? Infinity) ||
      (target && [...players.values()].some(({ total }) => !(total < target)));
    if (mayBeOver) for (const player of players.values()) player.mayBeOut = true;
  }
  return players;
}
