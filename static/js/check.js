// "Check a hand": tapping cards fills in the text field, which the page then asks about.

import { cardButton, deck, takeBackLabel } from "./cards.js";
import { h, morph, onAction } from "./dom.js";
import { _ } from "./words.js";

const form = document.getElementById("check");
const picker = document.getElementById("picker");
const field = form.elements.cards;
const verdict = document.getElementById("verdict");

/** As the server read them if it has, since it knows every spelling. */
function typed() {
  const read = verdict.querySelector("data");
  const text = (read?.dataset.typed === field.value && read.value) || field.value;
  return text.toUpperCase().match(/[^\s,]+/g) ?? [];
}

function change(cards) {
  field.value = cards.join(" ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function render() {
  const cards = typed().map((card, index) =>
    cardButton(card.slice(0, 3), "back", index, { label: takeBackLabel(card) }),
  );
  const hint = h("span", { class: "quiet" }, _("Tap the cards of the hand."));
  const held = h("div", { class: "held" }, cards.length ? cards : hint);
  const room = cards.length < Number(form.dataset.size);
  morph(picker, h("div", {}, held, room && deck(form.dataset.jokers !== "0")));
}

onAction(picker, (name, value) =>
  change(
    name === "card" ? [...typed(), value] : typed().filter((_card, at) => at !== Number(value)),
  ),
);
field.addEventListener("input", render);
verdict.addEventListener("refreshed", render);
render();
