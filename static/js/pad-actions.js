// What each of the keypad's keys does.

import { takePhoto } from "./camera.js";
import { cardsOf, split } from "./cards.js";
import { _, ngettext } from "./words.js";

const MOST_DIGITS = 4;

const enterPoints = (pad, size) => pad.enter({ points: pad.negative && size ? -size : size });

/** A digit that cannot belong to a finished number begins the next hand. False if that has cards. */
function runOn(pad) {
  if (!pad.isTypedInFull || pad.following === null) return true;
  pad.finishHand();
  pad.ranOnIn = pad.round.draft.round;
  pad.advance();
  if ((pad.hand && pad.way !== "points") || !pad.own.ways.includes("points")) return false;
  pad.way = "points";
  return true;
}

export const actions = {
  close: (pad) => pad.close(),
  photo: (pad) => takePhoto({ pad, at: pad.isOpen ? pad.at : null, draft: pad.round.draft.round }),

  // It takes two taps, since it clears every phone's hand.
  clear: (pad, _value, asked) => {
    if (asked !== "clear") return pad.ask("clear");
    pad.wipe();
    pad.go(null);
  },

  // What was typed is no round, so it moves to the form for totals.
  paper: (pad) => {
    const points = (id) => pad.round.slot(id).hand?.points ?? "";
    const totals = new URLSearchParams(pad.seats.map(({ id }) => [`total-${id}`, points(id)]));
    pad.wipe();
    pad.close();
    // The dialog's own event may come too late, and the keypad would then open again.
    pad.onMove();
    location.replace(`${pad.round.state.paperUrl}?${totals}`);
  },

  hand: (pad, id) => {
    if (pad.isWhole(pad.hand) && pad.round.isMine(pad.at)) pad.finishHand();
    pad.go(Number(id) === pad.at ? null : Number(id));
  },

  way: (pad, way) => {
    pad.way = way;
    // Points are usually for the whole round; a whole hand is usually for one player.
    pad.usualWay = way === "points" ? way : "left";
    pad.typing = pad.recutting = false;
    pad.say(null);
    pad.render();
  },

  down: (pad, id) => {
    pad.setDown(Number(id));
    if (!Number(id)) return;
    if (pad.isUsual(pad.declared)) pad.go(pad.afterDown(Number(id)));
    else if (pad.at === null && !pad.isDone(Number(id))) pad.go(Number(id));
  },

  cut: (pad, card) => {
    // Without a look at it, a cut from another phone would be asked about.
    if (pad.recutting) pad.round.look("wild");
    pad.recutting = false;
    pad.round.set("wild", { wild: pad.keys.cuts[card] });
  },

  recut: (pad) => {
    pad.recutting = !pad.recutting;
    pad.render();
  },

  card: (pad, card) => {
    if (pad.wouldDiscard) return;
    if (pad.way === "left" && pad.declaring) {
      if (!(card in pad.keys.notSpares)) return pad.enterAndGoOn({ left: card });
      pad.say(pad.keys.notSpares[card], true);
      return pad.render();
    }
    const cards = cardsOf(pad.ownHand);
    if (cards.length < pad.keys.handSize) return pad.enterCards([...cards, card]);
    pad.message = ngettext(
      "A hand has only {count} card. Tap it to take it back.",
      "A hand has only {count} cards. Tap one to take it back.",
      pad.keys.handSize,
    );
    pad.render();
  },

  back: (pad, index) => {
    pad.way = pad.wayOf(pad.hand);
    pad.enterCards(cardsOf(pad.hand).filter((_card, other) => other !== Number(index)));
  },

  erase: (pad) => {
    // The keypad may have gone on by itself, past the very tap that was wrong.
    if (
      !pad.hand &&
      !pad.negative &&
      pad.cameFrom !== null &&
      !(pad.cameFrom === pad.down && pad.isUsual(pad.declared))
    )
      pad.go(pad.cameFrom);
    const { hand } = pad;
    if (!hand) {
      pad.negative = false;
      return pad.render();
    }
    if (cardsOf(hand).length) return actions.back(pad, cardsOf(hand).length - 1);
    pad.typing = true;
    const points = Math.trunc(hand.points / 10);
    pad.negative = points < 0;
    pad.enter(points ? { points } : null);
  },

  // After a number the keypad never moves on by itself, so Next always means this hand.
  digit: (pad, digit) => {
    if (!runOn(pad) || pad.wouldDiscard) return;
    const typed = pad.typing ? Math.abs(pad.ownHand?.points ?? 0) : 0;
    if (String(typed).length === MOST_DIGITS) {
      pad.say(_("A score has four digits at most."));
      return pad.render();
    }
    pad.typing = true;
    enterPoints(pad, typed * 10 + Number(digit));
  },

  // Before the digits or after them.
  minus: (pad) => {
    if (pad.own.least >= 0) return;
    pad.negative = !pad.isNegative;
    if (pad.hand?.points) enterPoints(pad, Math.abs(pad.hand.points));
    else pad.render();
  },

  nothing: (pad) => pad.holdsCards || pad.enterAndGoOn({ left: "" }),
  special: (pad, index) => pad.holdsCards || pad.enterAndGoOn(pad.own.special[index].hand),
  best: (pad) => pad.enter({ cards: cardsOf(pad.hand).join(" ") }),
  discard: (pad) => pad.enter(null),
  falseCall: (pad) => pad.round.save(pad.at),

  // In a game without false calls. He pays for it, and the others play on.
  badCall: (pad) => {
    pad.setDown(null);
    pad.enter(pad.keys.other.special.find(({ badCall }) => badCall).hand, true);
    pad.go(null);
  },

  regroup: (pad) => {
    const result = pad.round.result(pad.at);
    const loose = { melds: [], laid: [], left: cardsOf(pad.hand) };
    pad.declare(result?.sure && result.melds ? result : loose);
  },

  group: (pad, index) => {
    pad.group = Number(index);
    pad.render();
  },

  // A card goes to the chosen group, or from there to the leftover.
  move: (pad, place) => {
    const [from, index] = place.split(" ").map(Number);
    const groups = [...pad.hand.melds.map(split), [], split(pad.hand.left)];
    const [card] = groups.at(from).splice(index, 1);
    const target = groups.at(pad.group);
    (from === pad.group ? groups.at(-1) : target).push(card);
    const left = groups.pop().join(" ");
    const melds = groups.filter((cards) => cards.length);
    if (pad.group >= 0) pad.group = melds.includes(target) ? melds.indexOf(target) : melds.length;
    pad.enter({ melds: melds.map((cards) => cards.join(" ")), left });
  },

  mine: (pad) => pad.round.settleClash(true),
  theirs: (pad) => {
    pad.round.settleClash(false);
    pad.go(pad.at);
  },

  wait: (pad) => pad.go(null),
  take: (pad) => {
    pad.finishHand();
    actions.next(pad);
  },

  next: (pad) => {
    if (!pad.mayGoOn) return;
    if (pad.isBeingEnteredElsewhere(pad.at)) return pad.ask("take");
    if (pad.at !== null) pad.finishHand();
    if (!pad.isLast) return pad.at === null ? pad.go(pad.missing[0]?.id ?? null) : pad.advance();
    const faulty = pad.seats.find(({ id }) => pad.faultOf(id));
    if (faulty) pad.go(faulty.id);
    else pad.round.save();
  },
};
