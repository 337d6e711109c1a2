// What a photo is for: a round on the keypad, or Check a hand. The screen asks both the same things.

import { slotAsText } from "./notices.js";
import { meaning } from "./round-state.js";

export const useFor = (purpose) => (purpose.pad ? new ForARound(purpose) : new ForACheck(purpose));

class ForARound {
  isRound = true;

  /** `at` is the hand that was open when the key was tapped, and `draft` the draft's number. */
  constructor({ pad, at, draft }) {
    Object.assign(this, { pad, round: pad.round, holder: at, draft });
  }

  /** The keypad draws whatever covers it, and does not open over it. */
  follow(screen) {
    this.pad.cover = screen;
  }

  get keys() {
    return this.round.state.keys;
  }

  get cut() {
    return this.pad.cut;
  }

  get title() {
    return this.pad.title(this.round.number);
  }

  get seats() {
    const { pad, round } = this;
    const leaving = this.keys.other.special.filter(({ leaves }) => leaves).map(meaning);
    return pad.seats.map((seat) => ({
      ...seat,
      entered: pad.isDone(seat.id),
      left: leaving.includes(meaning(round.slot(seat.id))),
    }));
  }

  /** Whether the round that the photo was taken for is no longer the one being entered. */
  get hasEnded() {
    return this.draft !== this.round.draft.round || !this.pad.seats.length;
  }

  /** Whether a round that was waiting to be sent has come back, to be looked at again. */
  get isTooSoon() {
    return this.draft > this.round.draft.round;
  }

  goOn() {
    this.draft = this.round.draft.round;
  }

  /** The sums are asked for again when this changes. */
  get version() {
    return this.round.state.version;
  }

  get slots() {
    const hands = this.pad.seats.map(({ id }) => [id, { hand: this.entered(id) }]);
    return {
      down: { player: this.pad.down },
      wild: { wild: this.cut },
      ...Object.fromEntries(hands),
    };
  }

  entered(id) {
    const { hand } = this.round.slot(id);
    return id === this.pad.down && this.pad.isUsual(hand) ? undefined : hand;
  }

  /** The hand that would be lost by entering this one. */
  replaced(id, hand) {
    const entered = this.entered(id);
    return entered && meaning({ hand: entered }) !== meaning({ hand }) ? entered : undefined;
  }

  /** What the round now says of who went down and of the cut, where this entry says otherwise. */
  overruled({ down, cut }) {
    const { pad, keys } = this;
    const names = Object.fromEntries(pad.seats.map(({ id, name }) => [id, name]));
    const asText = (name) =>
      slotAsText({ names, server: { keys } }, name, { player: pad.down, wild: pad.cut });
    return [
      pad.down != null && pad.down !== down && asText("down"),
      pad.cut && pad.cut !== cut && asText("wild"),
    ].filter(Boolean);
  }

  /** Whether no hand would be missing. A spare is no leftover, so a change of declarer undoes one. */
  isComplete({ hands, down }) {
    const isIn = ({ id }) =>
      id in hands ||
      (id === down && this.keys.declarer.usual) ||
      (this.pad.isDone(id) && (id !== this.pad.down || id === down));
    return this.pad.seats.every(isIn) && !this.round.clash;
  }

  /** Into the same slots as taps. What it returns is called once the screen has gone. */
  enter({ hands, down, cut, faulty }, saving) {
    const { pad, round } = this;
    const set = (name, content) => {
      // The screen has shown what is there.
      round.look(name);
      round.set(name, content);
    };
    if (cut && cut !== this.cut) set("wild", { wild: cut });
    if (down !== (pad.down ?? null)) {
      round.look("down");
      pad.setDown(down);
    }
    for (const [id, hand] of Object.entries(hands)) set(Number(id), { hand, done: true });
    if (saving) round.save();
    return () => {
      // A correction keeps its edits with the page's place in the history, which has just changed.
      if (saving) return pad.onMove();
      pad.at = Number(Object.keys(hands).at(-1));
      pad.open(faulty ?? (pad.seat in hands ? null : pad.following));
    };
  }
}

class ForACheck {
  holder = 1;
  seats = [{ id: 1, look: 0 }];

  /** `use` is given the cards and the cut. */
  constructor({ keys, cut, use }) {
    Object.assign(this, { keys, cut, use, slots: { wild: { wild: cut } } });
  }

  follow() {}
  replaced() {}
  overruled = () => [];
  isComplete = () => false;

  enter({ hands: { 1: hand }, cut }) {
    return () => this.use(hand.cards ?? hand.left, cut);
  }
}
