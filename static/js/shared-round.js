// The round in progress, shared with the other phones.
//
// A tap changes this phone's copy at once and is kept in localStorage. One request at a time
// carries the changed slots to the server, so a slow answer can neither drop nor reorder a tap.
// Rounds that were saved without a connection queue up, and only the first is ever sent.

import { Kept, pause, randomId } from "./line.js";

const says = (content) => {
  const { cards, melds, left, rummy, points } = content?.hand ?? {};
  return JSON.stringify([content?.player, cards, melds, left, rummy, points]);
};
const blank = (round) => ({ round, edits: {}, mine: {}, save: null });
const isBlank = (content) => says(content) === says(null);

export class SharedRound {
  /** Called after any change, with what happened if the table should be told. */
  onChange = () => {};
  phone = randomId();
  saveLabel = "Save";

  constructor(url, line, state, game, seat) {
    Object.assign(this, { url, line, state, seat });
    this.kept = new Kept(game);
    // Strays are what was entered here for rounds that another phone saved differently.
    const { queue, strays } = this.kept.read() ?? { queue: [blank(state.round)], strays: [] };
    Object.assign(this, { queue, strays });
    this.catchUp();
  }

  get head() {
    return this.queue[0];
  }

  /** The round that taps go to. */
  get current() {
    if (this.queue.at(-1).save) this.queue.push(blank(this.queue.at(-1).round + 1));
    return this.queue.find((round) => !round.save);
  }

  get number() {
    return this.state.number + this.queue.indexOf(this.current);
  }

  get waiting() {
    return this.queue.filter((round) => round.save).length;
  }

  /** The slot on the server, unless taps are running ahead of it. */
  theirs(name) {
    return this.current === this.head ? this.state.draft[name] : undefined;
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
    const seat = this.current === this.head && this.state.seats.find(({ id }) => id === name);
    const behind = [name, "down"].some(
      (slot) => edits[slot] && says(edits[slot].content) !== says(this.theirs(slot)?.content),
    );
    return seat?.result && { ...seat.result, sure: !behind };
  }

  isMine(name) {
    return name in this.current.mine && says(this.current.mine[name]) === says(this.slot(name));
  }

  /** The first slot that this phone and another both changed. */
  get clash() {
    const name = Object.keys(this.current.edits).find((slot) => this.current.edits[slot].clash);
    return name && { name, theirs: this.theirs(name)?.content ?? {} };
  }

  set(name, content) {
    const { edits, mine } = this.current;
    const seen = this.theirs(name)?.mark ?? null;
    const edit = edits[name] ?? {
      base: seen,
      mark: { phone: this.phone, count: seen?.count ?? 0 },
    };
    edits[name] = { ...edit, content, mark: { ...edit.mark, count: edit.mark.count + 1 } };
    mine[name] = content;
    this.changed();
  }

  resolve(keepMine) {
    const { name } = this.clash;
    const { content } = this.current.edits[name];
    delete this.current.edits[name];
    delete this.current.mine[name];
    if (keepMine) this.set(name, content);
    else this.changed();
  }

  save() {
    const round = this.current;
    const before = this.queue[this.queue.indexOf(round) - 1];
    const version = before ? before.save.version + 1 : this.state.version;
    round.save = { id: randomId(), version, slots: this.slots };
    this.changed({ saving: true });
  }

  takeStray(use) {
    const slots = this.strays.shift();
    for (const [name, content] of Object.entries(use ? slots : {})) this.set(name, content);
    this.changed();
  }

  /** Take in news from the server, unless it is older than news that came while it was asked for. */
  accept(state, before) {
    if (state.pulse < this.state.pulse && before !== this.state) return;
    this.state = state;
    this.changed(this.catchUp());
  }

  catchUp() {
    // If Save was tapped, only the answer to it can tell whose round went in.
    return this.head.round === this.state.round || this.head.save ? {} : this.overtaken();
  }

  overtaken() {
    for (const round of this.queue) {
      const saved = round === this.head ? this.state.lastRound : {};
      const differs = ([name, content]) => !isBlank(content) && says(content) !== says(saved[name]);
      if (Object.entries(round.mine).some(differs))
        this.strays.push(round.save?.slots ?? round.mine);
    }
    const beaten = Boolean(this.head.save);
    this.queue = [blank(this.state.round)];
    return { over: true, beaten };
  }

  changed(news = {}) {
    const { queue, strays } = this;
    const used =
      strays.length || queue.some((round) => round.save || Object.keys(round.mine).length);
    this.kept.write(used ? { queue, strays } : null);
    this.onChange(news);
    this.flush();
  }

  async flush() {
    if (this.sending) return;
    this.sending = true;
    while (!this.line.closed) {
      const { round, edits, save } = this.head;
      const unsent = Object.entries(edits).filter(([, edit]) => !edit.clash);
      if (!unsent.length && !save) break;
      const before = this.state;
      const body = { round, edits: Object.fromEntries(unsent), save, seat: this.seat };
      const answer = await this.line.ask(`${this.url}/taps?stamp=${before.stamp}`, { body });
      if (answer) this.answered(body, answer, before);
      else await pause(1000);
    }
    this.sending = false;
  }

  answered(sent, { state, clashes, saved, error }, before) {
    if (state.pulse >= this.state.pulse || before === this.state) this.state = state;
    const { head } = this;
    if (head.round !== sent.round) return this.changed();
    if (saved) {
      this.queue.shift();
      if (!this.head) this.queue.push(blank(sent.round + 1));
      return this.changed(this.catchUp());
    }
    if (state.round !== sent.round) return this.changed(this.overtaken());
    for (const [name, edit] of Object.entries(sent.edits)) {
      if (head.edits[name] && clashes.includes(name)) head.edits[name].clash = true;
      else if (head.edits[name] === edit) delete head.edits[name];
    }
    const refused = head.save && (error || clashes.length > 0);
    if (refused) head.save = null;
    this.changed(refused ? { refused: error ?? {} } : this.catchUp());
  }
}
