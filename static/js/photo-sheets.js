// The questions of the photo's screen: which card it is, whose hand, who went down, and the cut.

import { cardButton, cutKeys, deck } from "./cards.js";
import { action, h } from "./dom.js";
import { named } from "./pad-keys.js";
import { closeUp } from "./photo-picture.js";
import { everyCard, handOf, handWith } from "./photo-state.js";
import { _, pgettext } from "./words.js";

export const seatOf = ({ use }, hand) => use.seats.find(({ id }) => id === hand.holder);

/** Its holder's name, or else its number in the photo. */
export const handName = (screen, hand) =>
  seatOf(screen, hand)?.short ??
  _("Hand {number}", { number: screen.state.hands.indexOf(hand) + 1 });

const asking = (text, ...keys) => [h("h3", {}, text), keys];

function nameKeys({ use }, name, value, nobody) {
  const names = use.seats.map((seat) => action(name, value(seat.id), {}, named(seat, "")));
  return h("div", { class: "keys names" }, names, nobody && action(name, value(0), {}, nobody));
}

export function whoseHand(screen, hand) {
  const several = screen.state.hands.length > 1;
  const number = screen.state.hands.indexOf(hand) + 1;
  return asking(
    several ? _("Whose is hand {number}?", { number }) : _("Whose hand is this?"),
    nameKeys(screen, "hold", (id) => `${hand.id} ${id}`, several && pgettext("key", "Nobody's")),
  );
}

export const whoWentDown = (screen) =>
  asking(screen.keys.words.who, nameKeys(screen, "down", String, pgettext("key", "Nobody")));

export const whichCut = ({ keys }) => asking(_("Which card was cut as the joker?"), cutKeys(keys));

function whichCard(screen, id) {
  const { state, keys, photo, use } = screen;
  const seen = everyCard(state).find((each) => each.id === id);
  const own = handWith(state, id);
  const likely = [seen.card, ...seen.others].slice(0, 4);
  const moves = state.hands
    .filter((hand) => hand !== own)
    .map((hand) => action("move", hand.id, {}, h("bdi", {}, handName(screen, hand))));
  const mayStandAlone = own ? use.isRound && own.cards.length > 1 : true;
  return asking(
    _("Which card is this?"),
    h(
      "div",
      { class: "likely" },
      seen.x != null && h("div", { class: "close-up" }, closeUp(photo.canvas, seen)),
      likely.map((card) => cardButton(card, "card", card, keys)),
    ),
    h(
      "div",
      { class: "chips" },
      own && action("remove", null, { class: "danger" }, pgettext("key", "Remove")),
      (moves.length > 0 || mayStandAlone) && h("small", {}, _("Move it to:")),
      moves,
      mayStandAlone && action("move", null, {}, pgettext("key", "New hand")),
    ),
    deck(keys),
  );
}

const SHEETS = {
  mend: whichCard,
  add: ({ keys }) => asking(_("Which card is missing?"), deck(keys)),
  hold: (screen, id) => whoseHand(screen, handOf(screen.state, id)),
  down: whoWentDown,
  cut: whichCut,
  leave: () =>
    asking(
      _("Throw away this photo and your changes to it?"),
      h(
        "div",
        { class: "buttons" },
        action("leave", null, { class: "danger" }, pgettext("key", "Throw it away")),
        action("cancel", null, { class: "primary" }, pgettext("key", "Keep it")),
      ),
    ),
};

export const sheetView = (screen) => SHEETS[screen.sheet.kind](screen, screen.sheet.id);
