// The screen on which a photo's cards are confirmed. The server reads them and works out every sum.

import { askForPhoto } from "./camera.js";
import { withCut } from "./cards.js";
import { Connection, pause, StoredValue } from "./connection.js";
import { h, morph, onAction } from "./dom.js";
import { nearest, paint, shrink } from "./photo-picture.js";
import { begin, everyCard, handOf, question, reduce, unnamed } from "./photo-state.js";
import { useFor } from "./photo-uses.js";
import { photoView } from "./photo-view.js";
import { _, fullStop } from "./words.js";

const PATIENCE = 30_000;
const direction = new StoredValue("photo-reversed");
let styles;
let open;
// A connection lasts as long as the page, so it must not hold on to a screen and its photo.
const renderOpen = () => open?.render();

/** It opens behind the camera, so that whoever backs out of that can choose a picture instead. */
export async function confirmPhoto(camera, purpose, photo) {
  await loadStyles();
  open ??= new PhotoScreen(camera, useFor(purpose));
  open.render();
  open.expect(photo);
}

/** Without them it is plain, and still works. */
function loadStyles() {
  styles ??= h("link", {
    rel: "stylesheet",
    href: new URL("../css/pages/photo.css", import.meta.url),
  });
  if (styles.sheet) return;
  return new Promise((resolve) => {
    styles.onload = styles.onerror = resolve;
    document.head.append(styles);
  });
}

class PhotoScreen {
  /** The `canvas` and `jpeg`, once there is a photo. */
  photo = null;
  isReading = false;
  /** Why the photo has not been read, and whether to send it again. */
  failure = null;
  advice = null;
  /** From photo-state.js, once it has been. */
  state = null;
  /** The server's latest `sums`, the `hands` that they are about, and what was `asked`. */
  heard = null;
  /** What is asked: a card to `mend`, a hand to `add` to or to `hold`, `down`, `cut`, `leave`. */
  sheet = null;

  constructor(camera, use) {
    Object.assign(this, { camera, use, connection: new Connection(renderOpen) });
    this.dialog = h("dialog", { class: "photo picker", "aria-labelledby": "photo-title" });
    // stray-taps.js watches the first open dialog.
    document.body.prepend(this.dialog);
    this.dialog.addEventListener("click", (event) => {
      this.tap = event;
    });
    onAction(this.dialog, (name, value) => actions[name](this, value));
    this.dialog.addEventListener("cancel", (event) => {
      if (this.stepsBack()) event.preventDefault();
    });
    this.dialog.addEventListener("close", () => this.close());
    this.enterHistory();
    addEventListener("popstate", this.onBack);
    use.follow(this);
    this.dialog.showModal();
  }

  /** So that Back closes this screen, and leaves a keypad beneath it open. */
  enterHistory() {
    history.pushState({ ...history.state, pad: false }, "");
  }

  onBack = () => {
    if (this.stepsBack()) this.enterHistory();
    else this.remove();
  };

  /** Leaves a question, or asks before mends are lost. If it does neither, the screen may close. */
  stepsBack() {
    if (!this.sheet && !this.state?.isMended) return false;
    this.show(this.sheet ? null : { kind: "leave" });
    return true;
  }

  get isOpen() {
    return open === this;
  }

  remove() {
    open = null;
    removeEventListener("popstate", this.onBack);
    this.use.follow(null);
    this.dialog.close();
    this.dialog.remove();
  }

  close(then = () => {}) {
    if (!this.isOpen) return;
    this.remove();
    addEventListener("popstate", then, { once: true });
    history.back();
  }

  async expect(chosen) {
    const file = await chosen;
    const before = { photo: this.photo, state: this.state };
    const turn = this.takeTurn({
      photo: null,
      state: null,
      heard: null,
      advice: null,
      sheet: null,
    });
    const photo = await shrink(file, this.camera).catch(() => null);
    if (turn !== this.turn) return;
    this.photo = photo;
    if (photo) return this.send();
    const text = _("That file is not a picture that this phone can open.");
    this.settle(before.state?.hands.length ? { ...before, advice: text } : { failure: { text } });
  }

  /** Only the latest photo's answer counts. */
  takeTurn(changes) {
    Object.assign(this, { turn: Symbol(), isReading: true, failure: null, ...changes });
    this.render();
    return this.turn;
  }

  settle(changes) {
    Object.assign(this, { isReading: false, ...changes });
    this.render();
  }

  async send() {
    const turn = this.takeTurn();
    const { reading, failure } = await read(this.camera.read, this.photo.jpeg);
    if (turn !== this.turn) return;
    if (failure) return this.settle({ failure });
    const { holder, seats } = this.use;
    const isSeated = seats.some(({ id }) => id === holder);
    this.state = begin(reading, {
      holder: isSeated ? holder : null,
      reversed: Boolean(direction.read()),
    });
    this.keepOneToCheck();
    this.settle({ advice: reading.advice && fullStop(reading.advice) });
  }

  apply(event) {
    this.state = reduce(this.state, { ...event, seats: this.use.seats });
    this.keepOneToCheck();
    this.show(null);
  }

  /** One hand is checked at a time, and the nearest is the likeliest. */
  keepOneToCheck() {
    const { isRound, holder: player, seats } = this.use;
    if (isRound) return;
    const { hands } = this.state;
    const hand = unnamed(this.state) ?? hands.find(({ holder }) => holder) ?? hands[0];
    if (hand) this.state = reduce(this.state, { type: "hold", hand: hand.id, player, seats });
  }

  show(sheet) {
    const scrolling = this.dialog.querySelector(".photo-body");
    if (!this.sheet) this.scrolled = scrolling.scrollTop;
    this.sheet = sheet;
    this.render();
    scrolling.scrollTop = sheet ? 0 : this.scrolled;
  }

  get cut() {
    return this.state?.cut ?? this.use.cut;
  }

  get awaitsCut() {
    return Boolean(this.keys.cuts) && !this.cut;
  }

  get keys() {
    return withCut(this.use.keys, this.cut);
  }

  /** What to send, and then all else on which the answer or its cautions depend. */
  get question() {
    const { state, use } = this;
    const ids = state.hands.map(({ id }) => id);
    return JSON.stringify([question(state, use.slots), ids, use.version, use.cut]);
  }

  /** Whether the sums take in every change. */
  get isSure() {
    return this.heard?.asked === this.question;
  }

  /** What the server said of a hand, unless its cards have changed since. */
  judged(hand) {
    const text = ({ id, cards, leftover }) => [id, cards.map(({ card }) => card), leftover].join();
    const index = this.heard?.hands.findIndex((each) => text(each) === text(hand));
    return this.heard?.sums.hands[index];
  }

  /** What would be entered, or null while anything has still to be said or mended. */
  get entry() {
    if (!this.isSure || unnamed(this.state) || this.use.hasEnded) return null;
    if (this.awaitsCut) return null;
    const seated = this.use.seats.map(({ id }) => id);
    const held = this.state.hands.filter(({ holder }) => seated.includes(holder));
    const hands = held.map((hand) => [hand.holder, this.judged(hand).hand]);
    if (!hands.length || hands.some(([, hand]) => !hand)) return null;
    const { down, results = {} } = this.heard.sums;
    const faulty = seated.find((id) => results[id]?.fault);
    return { hands: Object.fromEntries(hands), down, cut: this.cut, faulty };
  }

  async askForSums() {
    if (this.asking) return;
    this.asking = true;
    while (this.isOpen && this.state && !this.isSure && !this.connection.closed) {
      const { question: asked, state, turn } = this;
      const [body] = JSON.parse(asked);
      const sums = await this.connection.ask(this.camera.hands, { body });
      if (!sums) await pause(1000);
      else if (turn === this.turn) this.heard = { asked, hands: state.hands, sums };
      this.render();
    }
    this.asking = false;
  }

  render() {
    if (!this.isOpen) return;
    morph(this.dialog, photoView(this));
    paint(this.dialog, this.photo?.canvas);
    // The key that had the focus may have gone.
    if (!this.dialog.contains(document.activeElement)) this.dialog.querySelector("button").focus();
    this.askForSums();
  }
}

async function read(url, jpeg) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const response = await fetch(url, { method: "POST", body: jpeg, signal: abort.signal });
    const answer = await response.json();
    if (response.ok) return { reading: answer };
    return { failure: { text: fullStop(answer.error.message), again: response.status >= 429 } };
  } catch {
    return { failure: { text: _("No connection. The photo is kept."), again: true } };
  } finally {
    clearTimeout(timer);
  }
}

function enter(screen, saving) {
  const { entry } = screen;
  if (entry) return screen.close(screen.use.enter(entry, saving));
  screen.dialog.querySelector(".at-fault")?.scrollIntoView({ block: "center" });
}

const actions = {
  close: (screen) => screen.stepsBack() || screen.close(),
  leave: (screen) => screen.close(),
  photo: (screen) => screen.expect(askForPhoto()),
  choose: (screen) => screen.expect(askForPhoto(null)),
  send: (screen) => screen.send(),
  goOn: (screen) => {
    screen.use.goOn();
    screen.render();
  },

  spot: (screen) => {
    const { dialog, photo, state, tap } = screen;
    const seen = state && nearest(dialog.querySelector("svg"), photo.canvas, everyCard(state), tap);
    if (seen) screen.show({ kind: "mend", id: seen.id });
  },
  mend: (screen, id) => screen.show({ kind: "mend", id: Number(id) }),
  add: (screen, id) => screen.show({ kind: "add", id: Number(id) }),
  holder: (screen, id) => screen.show({ kind: "hold", id: Number(id) }),
  declarer: (screen) => screen.show({ kind: "down" }),
  recut: (screen) => screen.show({ kind: "cut" }),
  cancel: (screen) => screen.show(null),

  card: (screen, card) => {
    const { kind, id } = screen.sheet;
    screen.apply(kind === "add" ? { type: "add", hand: id, card } : { type: "mend", id, card });
  },
  remove: (screen) => screen.apply({ type: "remove", id: screen.sheet.id }),
  move: (screen, hand) =>
    screen.apply({ type: "move", id: screen.sheet.id, hand: hand ? Number(hand) : null }),
  leftover: (screen, hand) => screen.apply({ type: "leftover", hand: Number(hand) }),
  melded: (screen, id) => {
    const hand = handOf(screen.state, Number(id));
    screen.apply({ type: "melded", hand: hand.id, cards: screen.judged(hand).melded });
  },
  hold: (screen, value) => {
    const [hand, player] = value.split(" ").map(Number);
    screen.apply({ type: "hold", hand, player });
  },
  reverse: (screen) => {
    screen.apply({ type: "reverse" });
    direction.write(screen.state.reversed || null);
  },
  down: (screen, player) => screen.apply({ type: "down", player: Number(player) }),
  cut: (screen, card) => screen.apply({ type: "cut", rank: screen.keys.cuts[card] }),

  use: (screen) => enter(screen, false),
  save: (screen) => enter(screen, true),
};
