// The lower half of the keypad: the keys for the hand that is open.

import { cardButton, cardKey, cardsOf, cutKeys, deck, JOKER, split, suitsAsText } from "./cards.js";
import { action, h } from "./dom.js";
import { _, pgettext } from "./words.js";

/** A player's mark and name. The mark is `bright` for baize. */
export function named({ short: name, look }, shade = "bright") {
  // Christopher A and Christopher B differ at the end, so any further cut comes before that.
  const parts = name.match(/^(.{2,})([… ]\S{1,3})$/u)?.slice(1);
  return [
    h("i", { class: `mark ${shade} p${look}` }),
    h("bdi", { class: parts && "cut" }, parts?.map((part) => h("span", {}, part)) ?? name),
  ];
}

export function keysFor(pad) {
  // A few special keys go among the ranks, and more have a row to themselves.
  const row =
    pad.at !== null &&
    pad.own.special.length > 2 &&
    h("div", { class: "keys specials" }, specialKeys(pad));
  if (pad.asksForCut) return [cutKeys(pad.keys), pad.at !== null && withoutCut(pad), row];
  if (pad.at === null) return pad.down == null ? declarerKeys(pad) : h("div");
  if (pad.wouldDiscard) return discardKeys(pad);
  if (pad.way === "points") return [row, digitKeys()];
  if (pad.way === "cards" && pad.handInWay?.melds) return groupKeys(pad);
  if (pad.way === "cards" && pad.isWhole(pad.handInWay)) return foundMelds(pad);
  if (pad.way === "cards" || pad.needsSuits) return deck(pad.keys, pad.round.state.usedUp);
  return [row, rankKeys(pad, !row && specialKeys(pad))];
}

export const openName = (pad) => {
  const seat = pad.seats.find(({ id }) => id === pad.at);
  return named({ ...seat, short: seat.name });
};

export const downKey = (pad) =>
  pad.keys.declarer &&
  action(
    "down",
    pad.declaring ? 0 : pad.at,
    { "aria-pressed": String(pad.declaring) },
    pad.keys.words[pad.declaring ? "key" : "offer"],
  );

/** Under the cut's keys: whose hand is open, and the ways to score it that need no cut. */
function withoutCut(pad) {
  return h(
    "div",
    { class: "without-cut" },
    h("b", { class: "name" }, openName(pad)),
    downKey(pad),
    pad.own.ways.includes("points") && action("way", "points", {}, pgettext("key", "Points")),
  );
}

function discardKeys(pad) {
  const entered = pad.wayOf(pad.hand);
  return h(
    "div",
    { class: "found" },
    action("discard", null, {}, pgettext("key", "Start this hand again")),
    pad.own.ways.includes(entered) && action("way", entered, {}, pgettext("key", "Keep the cards")),
  );
}

function foundMelds(pad) {
  const result = pad.round.result(pad.at);
  const verdicts = (result?.sure && result.verdicts) || [];
  return h(
    "div",
    { class: "found" },
    verdicts.map((verdict) => h("small", {}, `✓ ${suitsAsText(verdict)}`)),
    action("regroup", null, {}, pgettext("key", "Regroup")),
  );
}

/** A key that stands for the whole hand. */
const wordKey = (pad, name, value, ...label) =>
  action(name, value, { "aria-disabled": String(pad.holdsCards) }, label);

const specialKeys = (pad) =>
  pad.own.special.map(({ label, points }, index) =>
    wordKey(
      pad,
      "special",
      index,
      label,
      points > 0 && h("small", { "aria-hidden": "true" }, points),
    ),
  );

/** The same keys for a spare as for a leftover, so that each rank is always in one place. */
function rankKeys(pad, special) {
  const { keys, declaring } = pad;
  const { usedUp } = pad.round.state;
  const key = (card) =>
    cardKey(card, keys, { usedUp, refused: declaring && card in keys.notSpares, adds: !declaring });
  return h(
    "div",
    { class: "keys" },
    keys.loose.map(key),
    wordKey(
      pad,
      "nothing",
      null,
      declaring ? pgettext("key", "No spare") : pgettext("key", "Nothing left"),
    ),
    special,
  );
}

// The same for every player, so that a quick digit beside Next is not taken for a stray tap.
const DIGIT = { class: "key", "data-about": "digits", "data-adds": true };

function digitKeys() {
  const keys = [..."123456789"].map((digit) => action("digit", digit, DIGIT, digit));
  return h("div", { class: "keys digits" }, keys);
}

function declarerKeys(pad) {
  const names = pad.seats.map((seat) => action("down", seat.id, {}, named(seat, "")));
  return h("div", { class: "keys names" }, names, action("down", 0, {}, pgettext("key", "Nobody")));
}

function groupKeys(pad) {
  const { melds, left } = pad.hand;
  const result = pad.round.result(pad.at);
  const group = (index, title, cards) => {
    const judged = result?.sure && result.groups[index];
    return h(
      "div",
      { class: "group", role: "group", "aria-label": title },
      action("group", index, { "aria-pressed": String(pad.group === index) }, title),
      cards.map((card, place) => cardButton(card, "move", `${index} ${place}`, pad.keys)),
      // Its line is kept while the answer is awaited, or the cards would jump under the finger.
      index in melds &&
        h(
          "small",
          { class: judged && !judged.ok && "fault" },
          judged ? `${judged.ok ? "✓" : "✕"} ${suitsAsText(judged.verdict)}` : "…",
        ),
    );
  };
  const room = melds.length < Math.floor(cardsOf(pad.hand).length / 3);
  return h(
    "div",
    { class: "groups" },
    melds.map((meld, index) =>
      group(index, _("Meld {number}", { number: index + 1 }), split(meld)),
    ),
    room && group(melds.length, pgettext("key", "New meld"), []),
    group(-1, pgettext("key", "Left over"), split(left)),
  );
}

export function wayKeys(pad) {
  const ways = {
    left: pad.declaring ? pgettext("key", "Spare") : pgettext("key", "Leftover"),
    cards: pgettext("key", "Whole hand"),
    points: pgettext("key", "Points"),
  };
  const keys = pad.own.ways.map((way) =>
    action("way", way, { "aria-pressed": String(pad.way === way) }, ways[way]),
  );
  const hidden = (pad.at === null || keys.length < 2 || pad.asksForCut) && "";
  return h("div", { class: "ways", hidden }, keys);
}

/** The bottom row. Next stays in one place, and ends as Save. */
export function goKeys(pad) {
  const entering = pad.at !== null && !pad.asksForCut && !pad.wouldDiscard;
  const leftover = entering && pad.way === "left";
  const digits = entering && pad.way === "points";
  const bySuit = leftover && pad.needsSuits;
  const joker = pad.keys.jokers;
  const minus = { class: "key", "aria-label": _("Minus"), "aria-pressed": String(pad.isNegative) };
  const unless = (shown, attributes = {}) => ({ ...attributes, hidden: !shown && "" });
  return h(
    "div",
    { class: "go" },
    action("erase", null, unless(pad.at !== null, { "aria-label": _("Take back the last") }), "⌫"),
    action("minus", null, unless(digits && pad.own.least < 0, minus), "−"),
    action("digit", 0, unless(digits, DIGIT), "0"),
    action(
      "card",
      JOKER,
      unless(leftover && joker && !bySuit, { "data-adds": !pad.declaring }),
      pgettext("key", "Joker"),
    ),
    action("nothing", null, unless(bySuit && !pad.holdsCards), pgettext("key", "Nothing left")),
    action(
      "falseCall",
      null,
      unless(
        leftover &&
          pad.declaring &&
          pad.takesFalseCalls &&
          pad.keys.falseCalls &&
          !pad.refusedSpare,
      ),
      pgettext("key", "False call"),
    ),
    action(
      "next",
      // Done turns into Save when the others finish first, and still means this hand.
      pad.at ?? nextLabel(pad),
      { class: "primary", "aria-disabled": String(!pad.mayGoOn) },
      nextLabel(pad),
    ),
  );
}

function nextLabel(pad) {
  if (pad.mustConfirmMelds)
    return pad.isLast
      ? pgettext("key", "Confirm melds and save")
      : pgettext("key", "Confirm melds");
  if (pad.isLast) return pad.round.saveLabel;
  if (pad.at !== null)
    return pad.at === pad.seat ? pgettext("key", "Done") : pgettext("key", "Next");
  const player = pad.missing[0]?.name;
  return player ? pgettext("key", "Fill in for {player}", { player }) : pgettext("key", "Save");
}
