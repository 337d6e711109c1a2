// The round in progress, shared with the other phones.
//
// A tap changes this phone's copy at once and is kept in localStorage. One request at a time
// carries the changed slots to the server, so a slow answer can neither drop nor reorder a tap.
// Rounds queue up while there is no connection, and only the first is ever sent.

import { cardsOf } from "./cards.js";
import { Kept, pause, randomId } from "./line.js";

/** Equal for contents that say the same, whether or not they are marked as done. */
const says = (content) => {
  const { cards, melds, left, rummy, points } = content?.hand ?? {};
  return JSON.stringify([content?.player, cards, melds, left, rummy, points]);
};
const isBlank = (content) => says(content) === says(null);
const sameCards = (...contents) => {
  const [first, second] = contents.map(({ hand }) => cardsOf(hand).sort().join());
  return first !== "" && first === second;
};
const isEmpty = (object) => Object.keys(object).length === 0;

const newRound = (round) => ({
  round,
  // By slot: what the server has not yet taken, what this phone wrote, and what it last looked at.
  edits: {},
  mine: {},
  known: {},
  // The slots in which another phone has replaced what this one wrote.
  replaced: [],
  // A round takes no more taps once Save is tapped, or once the game has passed it.
  save: null,
  passed: false,
});

export class SharedRound {
  /** Called after any change, with what happened if the table should be told. */
  onChange = () => {};
  phone = randomId();
  saveLabel = "Save";

  constructor(url, line, state, game, seat) {
    Object.assign(this, { url, line, state, seat });
    this.kept = new Kept(game);
    this.recall();
    // Another tab of this game may have kept a round since, which this one must not write over.
    for (const event of ["visibilitychange", "pointerdown"]) {
      document.addEventListener(event, () => this.kept.isStale && this.changed(this.recall()));
    }
  }

  recall() {
    // Strays are rounds entered here that did not go in, kept until someone decides about them.
    Object.assign(this, this.kept.read() ?? { queue: [], strays: [], names: {} });
    this.tidy();
  }

  /** The round that taps go to. */
  get current() {
    return this.queue.find((round) => !round.save && !round.passed);
  }

  get isAhead() {
    return this.current.round !== this.state.round;
  }

  get number() {
    return this.state.number + this.current.round - this.state.round;
  }

  get waiting() {
    return this.queue.filter((round) => round.save).length;
  }

  get replaced() {
    return this.current.replaced;
  }

  theirs(name) {
    return this.isAhead ? undefined : this.state.draft[name];
  }

  slot(name) {
    return (this.current.edits[name] ?? this.theirs(name))?.content ?? {};
  }

  get slots() {
    const names = ["down", ...this.state.seats.map((seat) => seat.id)];
    return Object.fromEntries(names.map((name) => [name, this.slot(name)]));
  }

  get begun() {
    return !Object.values(this.slots).every(isBlank);
  }

  /** The server's sums for a hand, and whether they take in every tap. */
  result(name) {
    const { edits } = this.current;
    const seat = this.state.seats.find(({ id }) => id === name);
    if (this.isAhead || edits[name]?.clash || !seat?.result) return undefined;
    const behind = (slot) => says(this.slot(slot)) !== says(this.theirs(slot)?.content);
    return { ...seat.result, sure: !behind(name) && !behind("down") };
  }

  isMine(name) {
    return name in this.current.mine;
  }

  /** The first slot that this phone and another both changed. */
  get clash() {
    const name = Object.keys(this.current.edits).find((slot) => this.current.edits[slot].clash);
    return name && { name, theirs: this.theirs(name)?.content ?? {} };
  }

  /** Someone is looking at the slot as it is now, and so may change it without being asked. */
  look(name) {
    this.current.known[name] = says(this.slot(name));
  }

  set(name, content) {
    const round = this.current;
    const theirs = this.theirs(name);
    const edit = round.edits[name] ?? {
      // Without a base, the server asks before it replaces what another phone wrote.
      base: theirs && says(theirs.content) === round.known[name] ? theirs.mark : null,
      mark: { phone: this.phone, count: theirs?.mark.count ?? 0 },
    };
    round.edits[name] = { ...edit, content, mark: { ...edit.mark, count: edit.mark.count + 1 } };
    round.mine[name] = content;
    round.known[name] = says(content);
    round.replaced = round.replaced.filter((other) => other !== String(name));
    this.changed();
  }

  resolve(keepMine) {
    const { name } = this.clash;
    const { content } = this.current.edits[name];
    delete this.current.edits[name];
    delete this.current.mine[name];
    this.look(name);
    if (keepMine) this.set(name, content);
    else this.changed();
  }

  save() {
    const round = this.current;
    const before = this.queue[this.queue.indexOf(round) - 1]?.save;
    const version = before ? before.version + 1 : this.state.version;
    round.save = { id: randomId(), version, slots: this.slots };
    this.changed({ saving: true });
  }

  /** Whether a stray can be put into the open round without covering this phone's own taps. */
  get hasRoom() {
    return this.state.seats.length > 0 && Object.values(this.current.mine).every(isBlank);
  }

  takeStray(use) {
    const { slots } = this.strays.shift();
    for (const [name, content] of Object.entries(use ? slots : {})) {
      if (!isBlank(content)) this.set(name, content);
    }
    this.changed();
  }

  /** Take in news, unless it is older than news that came while it was being asked for. */
  hear(state, before) {
    if (state.pulse >= this.state.pulse || before === this.state) this.state = state;
  }

  /** Bring the queue into line with the game. Says whether the open round was passed. */
  tidy() {
    const { state } = this;
    const open = this.current;
    for (const { id, name } of state.seats) this.names[id] = name;
    // The first round should be the game's next. After a restore, it can even be ahead of it.
    for (const round of this.queue) {
      const unreachable = round === this.queue[0] && round.round > state.round;
      if (!round.save && (round.round < state.round || unreachable)) round.passed = true;
    }
    this.queue = this.queue.filter((round) => !round.passed || !isEmpty(round.mine));
    if (!this.current) {
      const saves = this.queue.filter((round) => round.save).map((round) => round.round + 1);
      this.queue.push(newRound(Math.max(state.round, ...saves)));
    }
    const { mine, edits, replaced } = this.current;
    for (const name of this.isAhead ? [] : Object.keys(mine)) {
      if (edits[name] || says(mine[name]) === says(this.slot(name))) continue;
      const now = this.slot(name);
      if (!isBlank(mine[name]) && !isBlank(now) && !sameCards(mine[name], now)) replaced.push(name);
      delete mine[name];
    }
    return Boolean(open?.passed);
  }

  changed(news = {}) {
    const over = this.tidy();
    const { queue, strays, names } = this;
    const used = strays.length || queue.some((round) => round.save || !isEmpty(round.mine));
    this.kept.write(used ? { queue, strays, names } : null);
    this.onChange({ ...news, over });
    this.flush();
  }

  async flush() {
    if (this.sending) return;
    this.sending = true;
    while (!this.line.closed) {
      const [head] = this.queue;
      const edits = Object.entries(head.edits).filter(([, edit]) => !edit.clash);
      if (!edits.length && !head.save && !head.passed) break;
      const before = this.state;
      const { round, save } = head;
      const body = { round, edits: Object.fromEntries(edits), save, seat: this.seat };
      const answer = await this.line.ask(`${this.url}/taps?stamp=${before.stamp}`, { body });
      if (answer) {
        this.hear(answer.state, before);
        this.changed(this.answered(head, body, answer));
      } else await pause(1000);
    }
    this.sending = false;
  }

  answered(head, sent, { state, clashes, saved, error, instead }) {
    if (!this.queue.includes(head)) return {};
    if (saved) return this.drop(head);
    if (state.round !== head.round || head.passed) return this.overtaken(head, instead);
    for (const [name, edit] of Object.entries(sent.edits)) {
      if (head.edits[name] && clashes.includes(name)) head.edits[name].clash = true;
      else if (head.edits[name] === edit) delete head.edits[name];
    }
    if (!head.save || !(error || clashes.length)) return {};
    if (!state.seats.length) return this.strand(head, null);
    head.save = null;
    return { refused: error ?? {}, later: this.queue.slice(1).some(({ mine }) => !isEmpty(mine)) };
  }

  /** Another phone saved this round first: as it was entered here, or differently. */
  overtaken(head, instead) {
    const differs = ([name, content]) =>
      !isBlank(content) && says(content) !== says(instead?.slots[name]);
    if (Object.entries(head.mine).some(differs)) return this.strand(head, instead?.url);
    this.drop(head);
    return { beaten: Boolean(head.save) };
  }

  /** The rounds queued behind it were entered on top of this one, so they go with it. */
  strand(head, savedAt) {
    for (const round of this.queue.filter(({ mine }) => !isEmpty(mine))) {
      const why = round !== head ? "behind" : savedAt ? "differs" : "gone";
      this.strays.push({
        slots: round.save?.slots ?? round.mine,
        why,
        savedAt: why === "differs" && savedAt,
      });
    }
    this.queue = [];
    return { stranded: true };
  }

  drop(head) {
    this.queue.splice(this.queue.indexOf(head), 1);
    return {};
  }
}
