// The round in progress, shared with the other phones: its state, joined to storage and the server.

import { isAlone, pause, randomId, StoredValue } from "./connection.js";
import * as round from "./round-state.js";
import { language, pgettext } from "./words.js";

export class SharedRound {
  /** Called after any change, with the news. */
  onChange = () => {};
  saveLabel = pgettext("key", "Save");

  constructor(url, connection, server, game, seat) {
    Object.assign(this, { url, connection, seat, stored: new StoredValue(game) });
    this.storedLanguage = new StoredValue(`${game}-language`);
    const stored = this.readStored();
    const kept = isAlone ? round.withoutWhatWasTaken(stored, server) : stored;
    this.own = round.begin(server, randomId(), kept);
    // Another tab of this game may have kept a round since, which this one must not write over.
    const recall = () => this.stored.isStale && this.apply({ type: "heard", server: this.state });
    for (const event of ["visibilitychange", "pointerdown"])
      document.addEventListener(event, recall);
  }

  /** The game, as last heard from the server. */
  get state() {
    return this.own.server;
  }

  get draft() {
    return round.current(this.own);
  }

  get unsent() {
    return round.unsent(this.own);
  }

  get number() {
    return this.state.number + this.unsent.filter((save) => !save.falseCall).length;
  }

  /** Whether the server's sums have fallen behind this phone's taps, and not just for a moment. */
  get isUnheard() {
    const cutOff = this.connection.trouble && Object.keys(this.draft.edits).length > 0;
    return cutOff || this.unsent.length > 0;
  }

  get begun() {
    return round.hasBegun(this.own);
  }

  get survivesReload() {
    return this.stored.works || !round.toKeep(this.own);
  }

  get clash() {
    return round.clash(this.own);
  }

  slot = (name) => round.slot(this.own, name);
  result = (name) => round.result(this.own, name);
  isMine = (name) => isAlone || name in this.draft.mine;

  set = (name, content) => this.apply({ type: "set", name, content });
  save = (falseCall) => this.apply({ type: "save", id: randomId(), falseCall });
  settleClash = (keepMine) => this.apply({ type: "settleClash", keepMine });
  settleStray = (use) => this.apply({ type: "settleStray", id: randomId(), use });
  hear = (server, askedAt) => this.apply({ type: "heard", server, askedAt });

  look(name) {
    [this.own] = round.reduce(this.own, { type: "look", name });
  }

  /** A stray may quote the server, which is no use once the page is in another language. */
  readStored() {
    const kept = this.stored.read();
    if ((this.storedLanguage.read() ?? "en") !== language) {
      for (const stray of kept?.strays ?? []) stray.message = stray.correction = undefined;
    }
    return kept;
  }

  apply(event) {
    if (this.stored.isStale) this.own = round.begin(this.state, this.own.phone, this.readStored());
    const [own, news] = round.reduce(this.own, event);
    this.own = own;
    this.stored.write(round.toKeep(own));
    this.storedLanguage.write(own.strays.length ? language : null);
    // First, so that the answer is worked out while this phone draws.
    this.send();
    this.onChange(news);
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    for (
      let sent = round.request(this.own);
      sent && !this.connection.closed;
      sent = round.request(this.own)
    ) {
      const { replayKey, changeCount: askedAt } = this.state;
      const body = { ...sent, seat: this.seat };
      const answer = await this.connection.ask(`${this.url}/taps?replayKey=${replayKey}`, { body });
      if (answer) this.apply({ type: "answered", sent, answer, askedAt });
      else await pause(1000);
    }
    this.sending = false;
  }
}
