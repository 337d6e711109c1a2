// The keypad: what each tap does. Every sum and verdict comes from the server, or from its table.

import { cardsOf, split } from "./cards.js";
import { h, morph, onAction } from "./dom.js";
import { listenToKeyboard } from "./pad-keyboard.js";
import { padView } from "./pad-view.js";
import { lookUp, runningTotals } from "./provisional.js";
import { _, ngettext } from "./words.js";

const wayOf = (hand) => {
  if (hand.points != null) return "points";
  return hand.cards != null || hand.melds ? "cards" : "left";
};

const roundTitle = (number) => _("Round {number}", { number });

export class Pad {
  static works = Boolean(window.HTMLDialogElement?.prototype.showModal);
  /** The id of the player whose hand is open, or null for the round as a whole. */
  at = null;
  /** How hands are being entered: "left", "cards" or "points". */
  way = "left";
  /** While regrouping, the meld that tapped cards go to; -1 is the leftover. */
  group = 0;
  message = null;
  /** Whether the message is about a card that may not be the spare. */
  refusedSpare = false;
  /** The question that the last tap raised, "clear" or "take". Any other tap drops it. */
  asking = null;

  constructor(
    round,
    { title = roundTitle, seat = null, takesFalseCalls = false, onMove = () => {} },
  ) {
    Object.assign(this, { round, title, seat, takesFalseCalls, onMove });
    this.dialog = h("dialog", { class: "pad", "aria-labelledby": "pad-title" });
    if (!Pad.works) return;
    document.body.append(this.dialog);
    this.dialog.addEventListener(
      "click",
      ({ target }) => target.closest("[data-do]") || this.ask(null),
    );
    onAction(this.dialog, (name, value) => this.press(name, value));
    listenToKeyboard(this);
    this.dialog.addEventListener("close", () => this.onMove());
    addEventListener("resize", () => this.render());
    addEventListener("popstate", () => this.close());
  }

  get isOpen() {
    return this.dialog.open;
  }

  get seats() {
    return this.round.state.seats;
  }

  get keys() {
    return this.round.state.keys;
  }

  get down() {
    const { player } = this.round.slot("down");
    // The declarer may have left the game since.
    return player === 0 || this.seats.some(({ id }) => id === player) ? player : undefined;
  }

  get hand() {
    return this.round.slot(this.at).hand;
  }

  /** The open hand, if it was entered in the way that the keys now show. */
  get handInWay() {
    return this.hand && wayOf(this.hand) === this.way ? this.hand : undefined;
  }

  /** Taps add to this, so that two people entering one hand do not get every card twice. */
  get ownHand() {
    return this.hand && this.seen && wayOf(this.seen) === this.way ? this.seen : undefined;
  }

  /** Then a slip onto "Nothing left" or "Rummy" must not wipe them. */
  get holdsCards() {
    return cardsOf(this.hand).length > (this.declaring ? 1 : 0);
  }

  /** The keys are for another way than the cards were entered in, and would throw them away. */
  get wouldDiscard() {
    return this.holdsCards && !this.handInWay;
  }

  get declaring() {
    return this.at === this.down;
  }

  /** The declarer's melds are on the phone, so a leftover needs its suits to be laid on them. */
  get needsSuits() {
    const declared = this.down && this.round.slot(this.down).hand;
    return this.keys.laysOnMelds && Boolean(declared?.melds || declared?.cards) && !this.declaring;
  }

  get mustConfirmMelds() {
    return this.declaring && this.keys.laysOnMelds && this.hand?.cards != null;
  }

  get mostPoints() {
    return this.declaring ? this.keys.mostSpare : this.keys.mostPoints;
  }

  /** No digit could follow. A lone 8 waits all the same, or the slip 85 would become two scores. */
  isFull(points) {
    const most = this.mostPoints;
    const full = points * 10 > most && String(points).length === String(most).length;
    return points <= most && (points === 0 || full);
  }

  get isTypedInFull() {
    return this.typing && this.isFull(this.ownHand?.points);
  }

  isDone(id) {
    return Boolean(this.round.slot(id).done && this.round.slot(id).hand);
  }

  isBeingEnteredElsewhere(id) {
    return Boolean(this.round.slot(id).hand) && !this.isDone(id) && !this.round.isMine(id);
  }

  isWhole(hand) {
    return Boolean(hand) && (wayOf(hand) !== "cards" || cardsOf(hand).length >= this.keys.handSize);
  }

  faultOf(id) {
    const result = this.round.result(id);
    return result?.sure ? result.fault : undefined;
  }

  get totals() {
    return runningTotals(this.round.state, this.round.unsent);
  }

  /** The result to show for a hand: the server's, or a provisional one while it cannot be asked. */
  resultOf(id) {
    if (!this.round.isUnheard || this.faultOf(id)) return this.round.result(id);
    return { ...lookUp(this.keys, this.totals, this.round.slot).get(id), provisional: true };
  }

  get missing() {
    return this.seats.filter(({ id }) => id !== this.at && !this.isDone(id));
  }

  get isLast() {
    return this.missing.length === 0 && this.down != null;
  }

  get mayGoOn() {
    if (this.round.clash) return false;
    if (this.at === null) return this.missing.length > 0 || this.down != null;
    return this.isWhole(this.hand) && !this.faultOf(this.at);
  }

  open(at, way = "left") {
    if (!Pad.works) return;
    this.usualWay = way;
    if (!this.isOpen) this.dialog.showModal();
    // So that the browser's Back closes the keypad, instead of leaving the game.
    if (!history.state?.pad) history.pushState({ ...history.state, pad: true }, "");
    this.go(at);
    this.dialog.querySelector("[data-do=next]").focus();
  }

  close() {
    if (this.isOpen) this.dialog.close();
  }

  go(at, cameFrom = null) {
    Object.assign(this, { at, cameFrom });
    if (at !== null) this.round.look(at);
    this.seen = this.hand;
    this.way = this.hand ? wayOf(this.hand) : this.usualWay;
    this.group = 0;
    this.typing = false;
    this.say(null);
    this.asking = null;
    this.render();
    this.onMove();
  }

  say(message, refusedSpare = false) {
    Object.assign(this, { message, refusedSpare });
  }

  press(name, value) {
    const { asking } = this;
    this.ask(null);
    this.actions[name](value, asking);
  }

  /** A question that is left standing would be answered by some later slip. */
  ask(question) {
    clearTimeout(this.forget);
    if (question === "clear") this.forget = setTimeout(() => this.ask(null), 5000);
    if (question === this.asking) return;
    this.asking = question;
    this.render();
  }

  render() {
    if (!this.isOpen) return;
    if (!this.seats.some(({ id }) => id === this.at)) this.at = null;
    const view = padView(this);
    this.dialog.className = view.className;
    this.dialog.dataset.about = `${this.round.draft.round} ${this.at} ${this.declaring}`;
    morph(this.dialog, view);
    this.dialog.querySelector(".hands [aria-current]")?.scrollIntoView({ block: "nearest" });
    // A key that had the focus may have gone, and typing must go on working.
    if (!this.dialog.contains(document.activeElement)) {
      this.dialog.querySelector("[data-do=next]").focus();
    }
  }

  /** A hand that is changed is no longer done, so that no other phone saves it halfway. */
  enter(hand, done = false) {
    if (this.at === null) return;
    this.say(null);
    this.seen = hand;
    navigator.vibrate?.(5);
    this.round.set(this.at, hand ? { hand, done } : {});
  }

  /** For a key that says all there is to say about a hand. */
  enterAndGoOn(hand) {
    this.enter(hand, true);
    this.advance();
  }

  enterCards(cards) {
    this.enter(cards.length ? { [this.way]: cards.join(" ") } : null);
  }

  /** A phone with a seat stops after its own hand, as the others are entering theirs. */
  get following() {
    const free = this.missing.filter(({ id }) => !this.isBeingEnteredElsewhere(id));
    const mine = this.missing.find(({ id }) => id === this.seat);
    const here = this.seats.findIndex(({ id }) => id === this.at);
    const next = free.find((seat) => this.seats.indexOf(seat) > here) ?? free[0];
    return mine?.id ?? (this.at === this.seat ? null : (next?.id ?? null));
  }

  advance() {
    this.go(this.following, this.at);
  }

  setDown(player) {
    const before = this.down;
    if (before == null) this.round.look("down");
    this.round.set("down", { player });
    // A spare is no leftover, so its hand has to be looked at again.
    const { hand } = this.round.slot(before);
    if (hand && this.round.isMine(before)) this.round.set(before, { hand, done: false });
  }

  wipe() {
    for (const name of ["down", ...this.seats.map(({ id }) => id)]) {
      this.round.look(name);
      this.round.set(name, {});
    }
  }

  finishHand() {
    const result = this.round.result(this.at);
    if (this.mustConfirmMelds && result?.sure && result.melds) this.declare(result, true);
    else if (!this.isDone(this.at)) this.enter(this.hand, true);
  }

  declare({ melds, laid, left }, done) {
    const rest = [...laid, ...left].join(" ");
    this.enter({ melds: melds.map((meld) => meld.join(" ")), left: rest }, done);
  }

  actions = {
    close: () => this.close(),

    // It takes two taps, since it clears every phone's hand.
    clear: (_value, asked) => {
      if (asked !== "clear") return this.ask("clear");
      this.wipe();
      this.go(null);
    },

    // What was typed is no round, so it moves to the form for totals.
    paper: () => {
      const points = (id) => this.round.slot(id).hand?.points ?? "";
      const totals = new URLSearchParams(this.seats.map(({ id }) => [`total-${id}`, points(id)]));
      this.wipe();
      this.close();
      // The dialog's own event may come too late, and the keypad would then open again.
      this.onMove();
      location.replace(`${this.round.state.paperUrl}?${totals}`);
    },

    hand: (id) => {
      if (this.isWhole(this.hand) && this.round.isMine(this.at)) this.finishHand();
      this.go(Number(id) === this.at ? null : Number(id));
    },

    way: (way) => {
      this.way = way;
      // Points are usually for the whole round; a whole hand is usually for one player.
      this.usualWay = way === "points" ? way : "left";
      this.typing = false;
      this.say(null);
      this.render();
    },

    down: (id) => {
      this.setDown(Number(id));
      if (this.at === null && Number(id) && !this.isDone(Number(id))) this.go(Number(id));
    },

    card: (card) => {
      if (this.wouldDiscard) return;
      if (this.way === "left" && this.declaring) {
        if (!(card in this.keys.notSpares)) return this.enterAndGoOn({ left: card });
        this.say(this.keys.notSpares[card], true);
        return this.render();
      }
      const cards = cardsOf(this.ownHand);
      if (cards.length < this.keys.handSize) return this.enterCards([...cards, card]);
      this.message = ngettext(
        "A hand has only {count} card. Tap it to take it back.",
        "A hand has only {count} cards. Tap one to take it back.",
        this.keys.handSize,
      );
      this.render();
    },

    back: (index) => {
      this.way = wayOf(this.hand);
      this.enterCards(cardsOf(this.hand).filter((_card, other) => other !== Number(index)));
    },

    erase: () => {
      // The keypad may have gone on by itself, past the very tap that was wrong.
      if (!this.hand && this.cameFrom !== null) this.go(this.cameFrom);
      const { hand } = this;
      if (!hand) return;
      if (cardsOf(hand).length) return this.actions.back(cardsOf(hand).length - 1);
      this.typing = true;
      this.enter(hand.points > 9 ? { points: Math.floor(hand.points / 10) } : null);
    },

    // The keypad never moves on by itself, so Next always means this hand. A digit that cannot
    // belong to it begins the next one, which spares the quick their Next.
    digit: (digit) => {
      if (this.isTypedInFull && this.following !== null) {
        this.advance();
        // The next player may have cards on the keypad, which a digit must not replace.
        if (this.hand && this.way !== "points") return;
        this.way = "points";
      }
      if (this.wouldDiscard) return;
      const before = this.typing ? (this.ownHand?.points ?? 0) : 0;
      const points = Math.min(before * 10 + Number(digit), 9999);
      this.typing = true;
      this.enter({ points }, this.isFull(points));
    },

    nothing: () => this.holdsCards || this.enterAndGoOn({ left: "" }),
    rummy: () => this.holdsCards || this.enterAndGoOn({ rummy: true }),
    best: () => this.enter({ cards: cardsOf(this.hand).join(" ") }),
    discard: () => this.enter(null),
    falseCall: () => this.round.save(this.at),

    regroup: () => {
      const result = this.round.result(this.at);
      const loose = { melds: [], laid: [], left: cardsOf(this.hand) };
      this.declare(result?.sure && result.melds ? result : loose);
    },

    group: (index) => {
      this.group = Number(index);
      this.render();
    },

    // A card goes to the chosen group, or from there to the leftover.
    move: (place) => {
      const [from, index] = place.split(" ").map(Number);
      const groups = [...this.hand.melds.map(split), [], split(this.hand.left)];
      const [card] = groups.at(from).splice(index, 1);
      const target = groups.at(this.group);
      (from === this.group ? groups.at(-1) : target).push(card);
      const left = groups.pop().join(" ");
      const melds = groups.filter((cards) => cards.length);
      if (this.group >= 0)
        this.group = melds.includes(target) ? melds.indexOf(target) : melds.length;
      this.enter({ melds: melds.map((cards) => cards.join(" ")), left });
    },

    mine: () => this.round.settleClash(true),
    theirs: () => {
      this.round.settleClash(false);
      this.go(this.at);
    },

    wait: () => this.go(null),
    take: () => {
      this.finishHand();
      this.actions.next();
    },

    next: () => {
      if (!this.mayGoOn) return;
      if (this.isBeingEnteredElsewhere(this.at)) return this.ask("take");
      if (this.at !== null) this.finishHand();
      if (!this.isLast)
        return this.at === null ? this.go(this.missing[0]?.id ?? null) : this.advance();
      const faulty = this.seats.find(({ id }) => this.faultOf(id));
      if (faulty) this.go(faulty.id);
      else this.round.save();
    },
  };
}
