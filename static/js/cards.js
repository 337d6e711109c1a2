// Cards on the screen. A card is its text in the game file: "10H", "K" or "JK".

import { action, h } from "./dom.js";
import { _, ngettext, pgettext } from "./words.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKER = "JK";
const SUITS = { S: "♠", H: "♥", C: "♣", D: "♦" };
const NAMES = {
  A: pgettext("rank", "ace"),
  J: pgettext("rank", "jack"),
  Q: pgettext("rank", "queen"),
  K: pgettext("rank", "king"),
  JK: pgettext("rank", "joker"),
};
const NAMES_IN_SUIT = {
  S: (rank) => _("{rank} of spades", { rank }),
  H: (rank) => _("{rank} of hearts", { rank }),
  C: (rank) => _("{rank} of clubs", { rank }),
  D: (rank) => _("{rank} of diamonds", { rank }),
};

export const isSuit = (letter) => letter in SUITS;
export const split = (text) => (text ? text.split(" ") : []);
export const rankOf = (card) => (isSuit(card.slice(-1)) ? card.slice(0, -1) : card);
const suitOf = (card) => card.slice(rankOf(card).length);

/** Phones draw a suit as an emoji unless U+FE0E follows it. */
export const suitsAsText = (text) => text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
const sign = (card) => suitsAsText(SUITS[suitOf(card)] ?? "");
export const faces = (cards) => cards.map((card) => rankOf(card) + sign(card)).join(" ");

export function cardName(card) {
  const rank = NAMES[rankOf(card)] ?? rankOf(card);
  return NAMES_IN_SUIT[suitOf(card)]?.(rank) ?? rank;
}

export const keyLabel = (card, used) =>
  used ? _("{card}, used up", { card: cardName(card) }) : cardName(card);

export const takeBackLabel = (card) => _("Take back the {card}", { card: cardName(card) });

/** As templates/parts/cards.html draws it. A `note` is a word on a band across its foot. */
export function cardFace(card, { look = "", note = null } = {}) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const count = RANKS.indexOf(rank) + 1;
  const face = count < 1 || count > 10 ? "court" : suit ? "" : "plain";
  const side = count < 4 ? 0 : Math.floor(count / 3) + 1;
  const column = (length) => h("span", {}, Array.from({ length }, () => h("i")));
  return h(
    "span",
    { class: `card ${suit} ${look}`, "data-rank": rank, "data-note": note },
    h("b", {}, rank),
    h("span", { class: `face ${face}`, "data-rank": rank }, !face && [side, count - 2 * side, side].map(column)),
  );
}

export function cardButton(card, name, value, { look = "", label = cardName(card) } = {}) {
  const attributes = {
    class: `card ${suitOf(card)} ${look}`,
    "aria-label": label,
    "data-adds": name === "card",
  };
  return action(name, value, attributes, h("b", {}, rankOf(card)), sign(card));
}

/** Every card of the pack, one tap each. */
export function deck(jokers, usedUp = []) {
  const key = (card) => {
    const used = usedUp.includes(card) || usedUp.includes(rankOf(card));
    const label = keyLabel(card, used);
    return cardButton(card, "card", card, { look: used ? "used" : "", label });
  };
  const suits = Object.keys(SUITS).map((suit, index) => {
    const joker = jokers && index === 0 && key(JOKER);
    return h(
      "div",
      { class: "suit" },
      RANKS.map((rank) => key(rank + suit)),
      joker,
    );
  });
  return h("div", { class: "deck" }, suits);
}

export function cardsOf(hand) {
  return [...(hand?.melds ?? []), hand?.cards, hand?.left].flatMap(split);
}

export function handAsText(hand) {
  if (hand.rummy) return _("Rummy");
  if (hand.points != null) return ngettext("{count} point", "{count} points", hand.points);
  return faces(cardsOf(hand)) || pgettext("state of a hand", "nothing left");
}
