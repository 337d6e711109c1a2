// The lower half of the keypad: the keys for the hand that is open.

import { cardButton, cardsOf, deck, JOKER, keyLabel, RANKS, split, suitsAsText } from "./cards.js";
import { action, h } from "./dom.js";
import { _, pgettext } from "./words.js";

export function keysFor(pad) {
  if (pad.at === null) return pad.down == null ? declarerKeys(pad) : h("div");
  if (pad.way === "points") return digitKeys();
  if (pad.way === "cards" && pad.handInWay?.melds) return groupKeys(pad);
  if (pad.way === "cards" && pad.isWhole(pad.handInWay)) return foundMelds(pad);
  if (pad.way === "cards" || pad.needsSuits) return deck(pad.keys.jokers, pad.round.state.usedUp);
  return pad.declaring ? spareKeys(pad) : leftoverKeys(pad);
}

function foundMelds(pad) {
  const result = pad.round.result(pad.at);
  const verdicts = (result?.sure && result.verdicts) || [];
  return h(
    "div",
    { class: "found steady" },
    verdicts.map((verdict) => h("small", {}, `✓ ${suitsAsText(verdict)}`)),
    action("regroup", null, {}, pgettext("key", "Regroup")),
  );
}

function rankKey(pad, rank) {
  const used = pad.round.state.usedUp.includes(rank);
  const label = keyLabel(rank, used);
  const look = { class: used ? "key used" : "key", "aria-label": label };
  return action("card", rank, { ...look, "data-adds": !pad.declaring }, rank);
}

/** A key that stands for the whole hand. */
const wordKey = (pad, name, label) =>
  action(name, null, { class: name, "aria-disabled": String(pad.holdsCards) }, label);

function leftoverKeys(pad) {
  return h(
    "div",
    { class: "keys steady" },
    RANKS.map((rank) => rankKey(pad, rank)),
    wordKey(pad, "nothing", pgettext("key", "Nothing left")),
    pad.keys.rummyFor === "anyone" && wordKey(pad, "rummy", _("Rummy")),
  );
}

function spareKeys(pad) {
  const spares = pad.keys.spares.filter((rank) => rank !== JOKER);
  return h(
    "div",
    { class: "keys steady" },
    spares.map((rank) => rankKey(pad, rank)),
    wordKey(pad, "nothing", pgettext("key", "No spare")),
    pad.keys.rummyFor !== "nobody" && wordKey(pad, "rummy", _("Rummy")),
  );
}

// The same for every player, as one's last digit is often the next one's first.
const DIGIT = { class: "key", "data-about": "digits", "data-adds": true };

function digitKeys() {
  const keys = [..."123456789"].map((digit) => action("digit", digit, DIGIT, digit));
  return h("div", { class: "keys digits" }, keys);
}

function declarerKeys(pad) {
  const names = pad.seats.map(({ id, name }) => action("down", id, {}, h("bdi", {}, name)));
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
      cards.map((card, place) => cardButton(card, "move", `${index} ${place}`)),
      judged &&
        h(
          "small",
          { class: !judged.ok && "fault" },
          `${judged.ok ? "✓" : "✕"} ${suitsAsText(judged.verdict)}`,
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
  const keys = Object.entries(ways).map(([way, label]) =>
    action("way", way, { "aria-pressed": String(pad.way === way) }, label),
  );
  return h("div", { class: "ways", hidden: pad.at === null && "" }, keys);
}

/** The bottom row. Next stays in one place, and ends as Save. */
export function goKeys(pad) {
  const leftover = pad.at !== null && pad.way === "left";
  const bySuit = leftover && pad.needsSuits;
  const joker = pad.keys.jokers && (!pad.declaring || pad.keys.spares.includes(JOKER));
  // On its own, 0 is a whole hand.
  const zero = { ...DIGIT, "data-adds": pad.typing && Boolean(pad.hand) };
  const unless = (shown, attributes = {}) => ({ ...attributes, hidden: !shown && "" });
  return h(
    "div",
    { class: "go" },
    action("erase", null, unless(pad.at !== null, { "aria-label": _("Take back the last") }), "⌫"),
    action("digit", 0, unless(pad.at !== null && pad.way === "points", zero), "0"),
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
      unless(leftover && pad.declaring && pad.takesFalseCalls),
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
