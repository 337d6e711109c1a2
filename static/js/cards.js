// Cards on the screen. A card is its text in the game file: "10H", "K" or "JK".

import { action, h } from "./dom.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKER = "JK";
const SUITS = { S: ["♠", "spades"], H: ["♥", "hearts"], C: ["♣", "clubs"], D: ["♦", "diamonds"] };
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JK: "joker" };

export const isSuit = (letter) => letter in SUITS;
export const split = (text) => (text ? text.split(" ") : []);
export const rankOf = (card) => (isSuit(card.slice(-1)) ? card.slice(0, -1) : card);
const suitOf = (card) => card.slice(rankOf(card).length);

/** Phones draw a suit as an emoji unless U+FE0E follows it. */
export const suitsAsText = (text) => text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
const sign = (card) => suitsAsText(SUITS[suitOf(card)]?.[0] ?? "");
export const face = (card) => rankOf(card) + sign(card);

export function cardName(card) {
  const rank = NAMES[rankOf(card)] ?? rankOf(card);
  return suitOf(card) ? `${rank} of ${SUITS[suitOf(card)][1]}` : rank;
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
    const label = cardName(card) + (used ? ", used up" : "");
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
  if (!hand) return "nothing entered";
  if (hand.rummy) return "Rummy";
  if (hand.points != null) return `${hand.points} points`;
  return cardsOf(hand).map(face).join(" ") || "nothing left";
}
