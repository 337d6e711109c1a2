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

export const isWild = (card, { wilds }) => wilds.includes(card) || wilds.includes(rankOf(card));
const wildNote = () => pgettext("on a card", "wild");

function fullName(card, keys) {
  const name = cardName(card);
  return card !== JOKER && isWild(card, keys) ? _("{card}, wild", { card: name }) : name;
}

/** As templates/parts/cards.html draws it. A `note` is a word on a band across its foot. */
export function cardFace(card, { look = "", note = null } = {}) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const count = RANKS.indexOf(rank) + 1;
  const face = count < 1 || count > 10 ? "court" : suit ? "" : "plain";
  const side = count < 4 ? 0 : Math.floor(count / 3) + 1;
  const column = (length) =>
    h(
      "span",
      {},
      Array.from({ length }, () => h("i")),
    );
  return h(
    "span",
    { class: `card ${suit} ${look}`, "data-rank": rank, "data-note": note },
    h("b", {}, rank),
    h(
      "span",
      { class: `face ${face}`, "data-rank": rank },
      !face && [side, count - 2 * side, side].map(column),
    ),
  );
}

/** A card in a hand. A tap takes it back, or moves it. */
export function cardButton(card, name, value, keys, { laid = false, look = "" } = {}) {
  let label = fullName(card, keys);
  if (laid) label = _("{card}, laid off", { card: label });
  if (name === "back") label = _("Take back the {card}", { card: label });
  const marked = laid
    ? { look: "laid", note: pgettext("on a card", "laid off") }
    : isWild(card, keys) && { look: "wild", note: wildNote() };
  return action(
    name,
    value,
    { class: `pick ${look}`, "aria-label": label },
    cardFace(card, marked || {}),
  );
}

/** The key that enters a card. One that is `refused` still answers a tap, to say why. */
export function cardKey(card, keys, { usedUp = [], refused = false, adds = true } = {}) {
  const used = usedUp.includes(card) || usedUp.includes(rankOf(card));
  const wild = isWild(card, keys);
  let label = fullName(card, keys);
  if (used) label = _("{card}, used up", { card: label });
  else if (refused) label = _("{card}, too high", { card: label });
  const look = `key ${suitOf(card)} ${used ? "dim used" : refused ? "dim" : wild ? "wild" : ""}`;
  return action(
    "card",
    card,
    { class: look, "aria-label": label, "data-adds": adds },
    h("b", {}, rankOf(card), sign(card)),
    wild && h("small", {}, wildNote()),
  );
}

/** Every card of the pack, one tap each. */
export function deck(keys, usedUp) {
  const key = (card) => cardKey(card, keys, { usedUp });
  const suits = Object.keys(SUITS).map((suit, index) =>
    h(
      "div",
      { class: "suit" },
      RANKS.map((rank) => key(rank + suit)),
      keys.jokers && index === 0 && key(JOKER),
    ),
  );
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
