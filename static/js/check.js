// "Check a hand": tapping cards fills in the text field, which the page then asks about.

import { cardButton, cardName, deck } from "./cards.js";
import { h, morph, onAction } from "./dom.js";

const form = document.getElementById("check");
const picker = document.getElementById("picker");
const field = form.elements.cards;
const typed = () => field.value.toUpperCase().match(/[^\s,]+/g) ?? [];

function change(cards) {
  field.value = cards.join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function render() {
  const cards = typed().map((card, index) =>
    cardButton(card.slice(0, 3), "back", index, { label: `Take back the ${cardName(card)}` }),
  );
  const hint = h("span", { class: "quiet" }, "Tap the cards of the hand.");
  const held = h("div", { class: "held" }, cards.length ? cards : hint);
  const room = cards.length < Number(form.dataset.size);
  morph(picker, h("div", {}, held, room && deck(form.dataset.jokers !== "0")));
}

onAction(picker, {
  card: (card) => change([...typed(), card]),
  back: (index) => change(typed().filter((_, other) => other !== Number(index))),
});
field.addEventListener("input", render);
render();
