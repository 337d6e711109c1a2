// The keypad: which hand is open, and how it stands. Every sum and verdict comes from the server,
// or from its table.

import { cardsOf, withCut } from "./cards.js";
import { h, morph, onAction } from "./dom.js";
import { actions } from "./pad-actions.js";
import { listenToKeyboard } from "./pad-keyboard.js";
import { padView } from "./pad-view.js";
import { lookUp, runningTotals } from "./provisional.js";
import { meaning, slotNames } from "./round-state.js";
import { _ } from "./words.js";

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
  /** Whether the minus key has been tapped for this hand. */
  negative = false;
  /** Whether the cut is being changed. */
  recutting = false;
  /** Whether the message is about a card that may not be the spare. */
  refusedSpare = false;
  /** The question that the last tap raised, "clear" or "take". Any other tap drops it. */
  asking = null;
  /** The photo's screen, while it is over the keypad or the board. */
  cover = null;
  /** The draft in which digits last ran on from one hand into the next. */
  ranOnIn = null;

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
    addEventListener("popstate", () => history.state?.pad || this.close());
  }

  get isOpen() {
    return this.dialog.open;
  }

  get seats() {
    return this.round.state.seats;
  }

  get keys() {
    return withCut(this.round.state.keys, this.cut);
  }

  /** The ways, the range of points and the special keys that the open hand has. */
  get own() {
    return this.declaring ? this.keys.declarer : this.keys.other;
  }

  get cut() {
    return this.round.slot("wild").wild;
  }

  /** Cards mean nothing until the cut is known, but drops and points need none. */
  get asksForCut() {
    const wantsCards = this.at !== null && this.way !== "points";
    return Boolean(this.keys.cuts) && (this.recutting || (!this.cut && wantsCards));
  }

  get down() {
    if (!this.round.state.keys.declarer) return 0;
    const { player } = this.round.slot("down");
    // The declarer may have left the game since.
    return player === 0 || this.seats.some(({ id }) => id === player) ? player : undefined;
  }

  get hand() {
    return this.round.slot(this.at).hand;
  }

  /** The open hand, if it was entered in the way that the keys now show. */
  get handInWay() {
    return this.hand && this.wayOf(this.hand) === this.way ? this.hand : undefined;
  }

  /** Taps add to this, so that two people entering one hand do not get every card twice. */
  get ownHand() {
    return this.hand && this.seen && this.wayOf(this.seen) === this.way ? this.seen : undefined;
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

  get declared() {
    return this.down ? this.round.slot(this.down).hand : undefined;
  }

  /** Whether the others lay off on the declarer's melds, as far as his hand is known. */
  get laysOnMelds() {
    const { cards, left, points } = this.declared ?? {};
    const mayHaveSpare = !this.declared || Boolean(cards || left || points);
    return this.keys.laysOnMelds && (this.keys.laysWithoutSpare || mayHaveSpare);
  }

  /** The declarer's melds are on the phone, so a leftover needs its suits to be laid on them. */
  get needsSuits() {
    return (
      this.laysOnMelds && Boolean(this.declared?.melds || this.declared?.cards) && !this.declaring
    );
  }

  get mustConfirmMelds() {
    return this.declaring && this.keys.laysOnMelds && this.hand?.cards != null;
  }

  wayOf(hand) {
    if (hand.points != null) return "points";
    return hand.cards != null || hand.melds ? "cards" : "left";
  }

  /** Whether a hand is only what going down always scores, which nobody had to enter. */
  isUsual(hand) {
    const usual = this.keys.declarer?.usual;
    return Boolean(usual) && meaning({ hand }) === meaning({ hand: usual });
  }

  /** Two digits, where no hand has three. Under a cap, the cards may well add up to 105. */
  get isTypedInFull() {
    const { most, capped } = this.own;
    const points = this.typing && this.ownHand?.points;
    return !capped && most < 100 && points >= 10 && points <= most;
  }

  get isNegative() {
    return this.hand?.points ? this.hand.points < 0 : this.negative;
  }

  isDone(id) {
    return Boolean(this.round.slot(id).done && this.round.slot(id).hand);
  }

  isBeingEnteredElsewhere(id) {
    return Boolean(this.round.slot(id).hand) && !this.isDone(id) && !this.round.isMine(id);
  }

  isWhole(hand) {
    return (
      Boolean(hand) && (this.wayOf(hand) !== "cards" || cardsOf(hand).length >= this.keys.handSize)
    );
  }

  faultOf(id) {
    const result = this.round.result(id);
    return result?.sure ? result.fault : this.rangeFault(id);
  }

  /** Known without the server, so that a slow line cannot let Next past a digit too many. */
  rangeFault(id) {
    const points = this.round.slot(id).hand?.points;
    const { most } = id === this.down ? this.keys.declarer : this.keys.other;
    if (!(points > most)) return undefined;
    return id === this.down
      ? _("A legal spare counts from 0 to {most}, not {points}", { most, points })
      : _("A hand counts from 0 to {most}, not {points}", { most, points });
  }

  get totals() {
    return runningTotals(this.round.state, this.round.unsent);
  }

  /** The result to show for a hand: the server's, or a provisional one while it cannot be asked. */
  resultOf(id) {
    const result = this.round.result(id);
    // While phones disagree on what every hand depends on, the server's sums are the other phone's.
    if (["wild", "down"].includes(this.round.clash?.name)) return undefined;
    if (this.faultOf(id)) return result?.sure ? result : undefined;
    if (!this.round.isUnheard) return result;
    return { ...lookUp(this.keys, this.totals, this.round.slot).get(id), provisional: true };
  }

  get missing() {
    return this.seats.filter(({ id }) => id !== this.at && !this.isDone(id));
  }

  get isLast() {
    // One digit too many puts every later score a seat along, so the list is shown before Save.
    if (this.at !== null && this.ranOnIn === this.round.draft.round) return false;
    return this.missing.length === 0 && this.down != null;
  }

  get mayGoOn() {
    if (this.round.clash || this.wouldDiscard) return false;
    if (this.at === null) return this.missing.length > 0 || this.down != null;
    return this.isWhole(this.hand) && !this.faultOf(this.at);
  }

  open(at, way = "left") {
    if (!Pad.works || this.cover) return;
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
    const way = this.hand ? this.wayOf(this.hand) : this.usualWay;
    this.way = this.own.ways.includes(way) ? way : this.own.ways[0];
    this.group = 0;
    this.typing = this.negative = this.recutting = false;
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
    actions[name](this, value, asking);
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
    this.cover?.render();
    if (!this.isOpen) return;
    if (!this.seats.some(({ id }) => id === this.at)) this.at = null;
    // Who went down may have changed, and with that the ways for this hand.
    if (!this.own.ways.includes(this.way)) [this.way] = this.own.ways;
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
    this.noteLastOneLeft();
    this.advance();
  }

  /** The last one left in the round has gone down without a show, even if his 0 was typed. */
  noteLastOneLeft() {
    const leaving = this.keys.other.special.filter(({ leaves }) => leaves).map(meaning);
    const left = this.seats.filter(({ id }) => !leaving.includes(meaning(this.round.slot(id))));
    if (!leaving.length || left.length !== 1 || this.down) return;
    const { hand } = this.round.slot(left[0].id);
    if (!hand || this.isUsual(hand)) this.setDown(left[0].id);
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
    const { round, down: before, keys } = this;
    if (!keys.declarer) return;
    const held = round.slot(player).hand;
    if (before == null) round.look("down");
    round.set("down", player == null ? {} : { player });
    // A spare is no leftover, so its hand has to be looked at again.
    const { hand } = round.slot(before);
    if (before !== player && this.isUsual(hand)) {
      round.look(before);
      round.set(before, {});
    } else if (hand && !this.isUsual(hand) && round.isMine(before))
      round.set(before, { hand, done: false });
    // Points or a drop give way to what going down always scores.
    if (keys.declarer.usual && held && round.isMine(player) && !cardsOf(held).length)
      round.set(player, {});
  }

  /** Whose hand to open once a player has been named as going down. */
  afterDown(player) {
    if (!this.isUsual(this.round.slot(player).hand)) return player;
    this.at = player;
    return this.following;
  }

  /** Nothing has been entered but who went down. */
  get isUntouched() {
    const isBlank = ({ id }) =>
      !this.round.slot(id).hand || (id === this.down && this.isUsual(this.declared));
    return this.seats.every(isBlank) && !this.cut && this.down != null && this.round.isMine("down");
  }

  wipe() {
    for (const name of slotNames(this.round.state)) {
      this.round.look(name);
      this.round.set(name, {});
    }
  }

  finishHand() {
    const result = this.round.result(this.at);
    if (this.mustConfirmMelds && result?.sure && result.melds) this.declare(result, true);
    else if (!this.isDone(this.at)) this.enter(this.hand, true);
    if (this.isUsual(this.hand)) this.noteLastOneLeft();
  }

  declare({ melds, laid, left }, done) {
    const rest = [...laid, ...left].join(" ");
    this.enter({ melds: melds.map((meld) => meld.join(" ")), left: rest }, done);
  }
}
