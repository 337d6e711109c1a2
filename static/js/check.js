// "Check a hand": tapping cards fills in the text field, which the page then asks about.

import { cardButton, cardKey, deck, JOKER, RANKS } from "./cards.js";
import { action, h, morph, onAction } from "./dom.js";
import { _, pgettext } from "./words.js";

const form = document.getElementById("check");
const picker = document.getElementById("picker");
const field = form.elements.cards;
const verdict = document.getElementById("verdict");
const keys = JSON.parse(form.dataset.keys);
/** "cards" for a whole hand, or "left" for a leftover, which needs no suits. */
let way = history.state?.way ?? "cards";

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
  const cards = typed().map((card, index) => cardButton(card.slice(0, 3), "back", index, keys));
  const hint = h("span", { class: "invitation" }, _("Tap the cards of the hand."));
  const tab = (name, label) => action("way", name, { "aria-pressed": String(way === name) }, label);
  const ranks = [...RANKS, ...(keys.jokers ? [JOKER] : [])].map((rank) => cardKey(rank, keys));
  const view = h(
    "div",
    {},
    h("div", { class: "held" }, cards.length ? cards : hint),
    h(
      "div",
      { class: "ways" },
      tab("cards", pgettext("key", "Whole hand")),
      tab("left", pgettext("key", "Leftover")),
      action("clear", null, {}, pgettext("key", "Clear")),
    ),
    cards.length < keys.handSize &&
      (way === "cards" ? deck(keys) : h("div", { class: "keys" }, ranks)),
  );
  morph(picker, view);
}

/** The address holds the hand, so that it outlasts a reload and can be passed on. */
function keep() {
  const filled = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState({ way }, "", `?${new URLSearchParams(filled)}`);
  render();
}

const actions = {
  card: (card) => change([...typed(), card]),
  back: (index) => change(typed().filter((_card, at) => at !== Number(index))),
  clear: () => {
    for (const each of form.querySelectorAll("input")) each.value = "";
    change([]);
  },
  way: (chosen) => {
    way = chosen;
    keep();
  },
};

onAction(picker, (name, value) => actions[name](value));
form.addEventListener("input", keep);
verdict.addEventListener("refreshed", render);
render();
