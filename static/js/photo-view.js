// The photo's screen: the photo, each hand beneath it, and at the foot the next thing to do.

import { cameraKey } from "./camera.js";
import { cardButton, cutButton, faces, handAsText, suitsAsText } from "./cards.js";
import { action, h } from "./dom.js";
import { named } from "./pad-keys.js";
import { scored } from "./pad-view.js";
import { marks, whole } from "./photo-picture.js";
import { handName, seatOf, sheetView, whichCut, whoseHand, whoWentDown } from "./photo-sheets.js";
import { unnamed } from "./photo-state.js";
import { _, fill, fullStop, listed, ngettext, pgettext } from "./words.js";

export function photoView(screen) {
  const { sheet, use, connection, state } = screen;
  // The pack needs the whole screen, and the other questions are asked beneath the photo.
  const covering = sheet?.kind === "mend" || sheet?.kind === "add";
  const trouble = h("small", { role: "status" }, (state && connection.trouble) ?? "");
  return h(
    "div",
    {},
    h(
      "div",
      { class: "pad-top" },
      sheet
        ? action("cancel", null, {}, pgettext("key", "Cancel"))
        : action("close", null, {}, pgettext("key", "Close")),
      h("h2", {}, h("span", { id: "photo-title" }, use.title ?? _("Check a hand")), trouble),
      !sheet && state && screen.cut && cutButton(screen.cut),
      !sheet && cameraKey(),
    ),
    h(
      "div",
      { class: "photo-body", "data-about": JSON.stringify(sheet) },
      covering ? sheetView(screen) : [picture(screen), advice(screen), state && handsView(screen)],
    ),
    h("div", { class: "foot", hidden: covering && "" }, !covering && foot(screen)),
  );
}

const notice = (look, text, ...buttons) =>
  h("div", { class: `notice ${look}`, role: "status" }, h("p", {}, suitsAsText(text)), buttons);

const replaces = (entered) => _("This replaces what was entered: {entered}.", { entered });

const isFlagged = ({ heard }, seen) => seen.doubtful || heard?.sums.tooMany.includes(seen.card);

/** The hand that the foot of the screen is asking about. */
const inQuestion = ({ sheet, state }) =>
  sheet?.kind === "hold" ? state.hands.find(({ id }) => id === sheet.id) : unnamed(state);

function lookOf(screen, hand) {
  if (hand === inQuestion(screen)) return "in-question";
  const seat = seatOf(screen, hand);
  return seat ? `p${seat.look}` : hand.holder === 0 ? "unused" : "unnamed";
}

function picture(screen) {
  const { photo, state, keys, isReading } = screen;
  if (!photo) {
    const tip = screen.use.isRound
      ? _(
          "Lay one hand, or every hand, face up with a corner of each card showing. Leave a gap between hands.",
        )
      : _("Lay the hand face up with a corner of each card showing.");
    return h("p", { class: "invitation" }, isReading ? "" : tip);
  }
  const groups = state && [
    { cards: state.aside, look: "unused" },
    ...state.hands.map((hand) => ({
      cards: hand.cards,
      look: lookOf(screen, hand),
      tag: state.hands.length > 1 && handName(screen, hand),
    })),
  ];
  // The list beneath does the same for a keyboard or a screen reader.
  return action(
    "spot",
    null,
    { class: "picture", tabindex: -1, "aria-label": _("The photo") },
    whole(photo.canvas),
    groups && marks(photo.canvas, groups, keys, (seen) => isFlagged(screen, seen)),
  );
}

function advice({ advice, state }) {
  if (!state || (!advice && state.hands.length)) return h("div");
  const again =
    state.hands.length > 0 && action("photo", null, {}, pgettext("key", "Take another"));
  return notice("ask", advice ?? _("No hand was found in this photo."), again);
}

function handsView(screen) {
  const { state, use } = screen;
  const held = state.hands.filter(({ holder }) => holder).length;
  const mayReverse = held > 1 && use.seats.length > 2;
  const pressed = { "aria-pressed": String(state.reversed) };
  return [
    h(
      "div",
      { class: "chips" },
      declarerKey(screen),
      mayReverse && action("reverse", null, pressed, pgettext("key", "The other way round")),
    ),
    screen.heard?.sums.why ? notice("ask", screen.heard.sums.why) : h("div"),
    state.hands.map((hand) => handView(screen, hand)),
    state.aside.length > 0 &&
      h(
        "section",
        { class: "seen-hand unused" },
        h("small", {}, _("In no hand. Tap a card to move it into one.")),
        h(
          "div",
          { class: "seen" },
          state.aside.map((seen) => seenCard(screen, seen)),
        ),
      ),
  ];
}

function declarerKey({ heard, keys, use }) {
  const down = heard?.sums.down;
  if (down == null) return null;
  const player = use.seats.find(({ id }) => id === down)?.name;
  const text = player ? fill(keys.words.wentDown, { player }) : keys.words.nobody;
  return action("declarer", null, { class: "changes" }, text);
}

function seenCard(screen, seen, { look = "", laid = false } = {}) {
  const flagged = isFlagged(screen, seen);
  const looks = `${look} ${flagged ? "flagged" : ""}`;
  const button = cardButton(seen.card, "mend", seen.id, screen.keys, { look: looks, laid });
  const card = button.getAttribute("aria-label");
  if (flagged) button.setAttribute("aria-label", _("{card}, doubtful", { card }));
  return button;
}

/** In the engine's melds, and then as they lie. */
function grouped(screen, hand, { melds = [], laid = [] } = {}) {
  const [rest, off] = [[...hand.cards], [...laid]];
  const take = (cards, isIt) => cards.some(isIt) && cards.splice(cards.findIndex(isIt), 1)[0];
  const melded = melds.map((meld) =>
    meld
      .map((card) => take(rest, (seen) => seen.card === card))
      .filter(Boolean)
      .map((seen, index) => seenCard(screen, seen, { look: index ? "melded" : "melded first" })),
  );
  const isLaid = (seen) => Boolean(take(off, (card) => card === seen.card));
  return [melded, rest.map((seen) => seenCard(screen, seen, { laid: isLaid(seen) }))];
}

function handView(screen, hand) {
  const { use, heard, keys } = screen;
  const judged = screen.judged(hand);
  const seat = seatOf(screen, hand);
  const heardAs = heard?.hands.find(({ id }) => id === hand.id);
  const inRound = judged?.hand && heardAs.holder === hand.holder && heard.sums.results?.[seat?.id];
  const result = (inRound?.points != null ? inRound : judged?.result) ?? undefined;
  const isDown = seat && heard?.sums.down === seat.id;
  const counts = hand.holder !== 0;
  const atFault = counts && judged && !judged.hand;
  const state = [
    judged?.size === "leftover" && pgettext("key", "Leftover"),
    isDown
      ? keys.words.state
      : judged?.mayGoDown && pgettext("state of a hand", "could end the round"),
    inRound?.out && _("out"),
    inRound?.wins && pgettext("state of a hand", "wins"),
  ];
  const sum = result && !inRound?.fault && (use.isRound ? scored(result) : result.points);
  return h(
    "section",
    {
      class: `seen-hand ${lookOf(screen, hand)} ${atFault ? "at-fault" : ""}`,
      "aria-label": handName(screen, hand),
    },
    h(
      "header",
      {},
      holderKey(screen, hand, seat),
      h("small", {}, state.filter(Boolean).join(" · ")),
      h("b", { class: `sum ${screen.isSure ? "" : "unsure"}` }, sum ?? ""),
      action("add", hand.id, {}, pgettext("key", "Add")),
    ),
    h("div", { class: "seen" }, grouped(screen, hand, result)),
    counts && judged && remarks(screen, hand, judged, result, inRound?.fault),
  );
}

function holderKey(screen, hand, seat) {
  const name = handName(screen, hand);
  if (screen.use.isRound) {
    return action("holder", hand.id, { class: "changes name" }, seat ? named(seat) : name);
  }
  const pressed = { "aria-pressed": String(Boolean(seat)) };
  return screen.state.hands.length > 1 && action("hold", `${hand.id} 1`, pressed, name);
}

function remarks(screen, hand, { size, hand: entry, melded }, result, fault) {
  const { keys, use, heard } = screen;
  const values = { held: hand.cards.length, size: keys.handSize };
  if (size === "over") {
    return notice(
      "bad",
      _("{held} cards, and a hand has {size}. Tap one to remove or move it.", values),
    );
  }
  if (size === "short") {
    const missing = keys.handSize - hand.cards.length;
    return notice(
      "ask",
      ngettext("This hand is a card short.", "This hand is {count} cards short.", missing),
      action("add", hand.id, {}, pgettext("key", "Add a card")),
      action("leftover", hand.id, {}, pgettext("key", "It is a leftover")),
    );
  }
  const spent = heard.sums.tooMany.filter((card) => hand.cards.some((seen) => seen.card === card));
  const tooMany =
    spent.length && _("The packs do not have so many: {cards}.", { cards: faces(spent, keys) });
  // Nothing can be counted until the cut is known, and the foot is asking for it.
  const trouble = fault && !screen.awaitsCut ? fullStop(fault) : tooMany;
  const answer = melded.length > 0 && action("melded", hand.id, {}, pgettext("key", "Melded"));
  const replaced = hand.holder && use.replaced(hand.holder, entry);
  return [
    trouble ? notice("bad", trouble) : result && h("small", {}, suitsAsText(result.sum)),
    !trouble && result?.question ? notice("ask", result.question, answer) : null,
    replaced ? notice("ask", replaces(handAsText(replaced, keys))) : null,
  ];
}

function foot(screen) {
  const { state, use, failure, isReading, sheet } = screen;
  if (sheet) return sheetView(screen);
  if (isReading) return h("h3", { role: "status" }, _("Reading the cards…"));
  if (!state?.hands.length) {
    const take = screen.photo ? pgettext("key", "Take another") : _("Take a photo");
    return [
      failure && notice("bad", failure.text),
      failure?.again &&
        action("send", null, { class: "primary" }, pgettext("key", "Send it again")),
      h(
        "div",
        { class: "buttons" },
        action("choose", null, {}, pgettext("key", "Choose a picture")),
        action("photo", null, { class: !failure?.again && "primary" }, take),
      ),
    ];
  }
  const close = action("close", null, { class: "primary" }, pgettext("key", "Close"));
  if (use.isTooSoon) {
    const { number } = use.round;
    return notice(
      "bad",
      _("Round {number} has not been saved. Check it first.", { number }),
      close,
    );
  }
  if (use.hasEnded) {
    const goOn = pgettext("key", "Use it for round {number}", { number: use.round.number });
    return notice(
      "ask",
      _("The round that this photo was taken for has ended on another phone."),
      close,
      use.seats.length > 0 && action("goOn", null, {}, goOn),
    );
  }
  if (unnamed(state) && use.isRound) return whoseHand(screen, unnamed(state));
  if (screen.awaitsCut) return whichCut(screen);
  return [cautions(screen), wayOn(screen)];
}

/** What is said beside a hand may have scrolled out of sight. */
function cautions(screen) {
  const { state, use, entry } = screen;
  const held = state.hands.filter(({ holder }) => holder);
  const flagged = held.flatMap(({ cards }) => cards).filter((seen) => isFlagged(screen, seen));
  const players = held
    .filter((hand) => use.replaced(hand.holder, screen.judged(hand)?.hand))
    .map((hand) => handName(screen, hand));
  // With one missing, the hands after that seat may have gone to the wrong players.
  const absent = use.seats
    .filter(({ id, entered }) => !entered && !held.some(({ holder }) => holder === id))
    .map(({ short }) => short);
  const lines = [
    held.length > 1 &&
      absent.length > 0 &&
      _("No hand for {players}: check the names.", { players: listed(absent) }),
    flagged.length > 0 &&
      ngettext("Check the card marked “?”.", "Check the {count} cards marked “?”.", flagged.length),
    players.length > 0 &&
      _("This replaces what was entered for {players}.", { players: listed(players) }),
    ...(entry ? use.overruled(entry).map(replaces) : []),
  ].filter(Boolean);
  return h("small", { class: "cautions", hidden: !lines.length && "" }, lines.join(" "));
}

function miscounted(screen, wrong) {
  const hand = handName(screen, wrong);
  return screen.judged(wrong).size === "over"
    ? pgettext("key", "Too many cards: {hand}", { hand })
    : pgettext("key", "Too few cards: {hand}", { hand });
}

function wayOn(screen) {
  const { entry, use, heard, state } = screen;
  const held = state.hands.filter(({ holder }) => holder);
  if (!entry) {
    const wrong = screen.isSure && held.find((hand) => !screen.judged(hand).hand);
    if (wrong) return action("use", "unready", {}, miscounted(screen, wrong));
    const waiting = screen.connection.trouble
      ? _("The sum comes when the connection is back.")
      : "…";
    const label = screen.isSure ? _("No hand has a player yet.") : waiting;
    return action("use", "unready", { class: "primary unready", "aria-disabled": "true" }, label);
  }
  // A tap is for the round as the screen showed it, and not for what another phone has just changed.
  const about = { "data-about": heard.asked };
  const complete = use.isComplete(entry);
  if (complete && entry.down === null) return whoWentDown(screen);
  if (!complete || entry.faulty) {
    const label =
      held.length > 1 ? pgettext("key", "Use these hands") : pgettext("key", "Use this hand");
    return action("use", null, { class: "primary", ...about }, label);
  }
  const score = ({ id, short }) =>
    h("span", {}, h("bdi", {}, short), " ", h("b", {}, scored(heard.sums.results[id])));
  return h(
    "div",
    { class: "saving", ...about },
    action("use", null, {}, pgettext("key", "Keypad")),
    action(
      "save",
      null,
      { class: "primary" },
      use.round.saveLabel,
      h("small", {}, use.seats.map(score)),
    ),
  );
}
