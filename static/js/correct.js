// Correcting a round with the keypad, which fills in the form beneath it.

import { namedHand } from "./cards.js";
import { Connection, pause } from "./connection.js";
import { Pad } from "./pad.js";
import { withUsualHand } from "./round-state.js";
import { _, pgettext } from "./words.js";

const form = document.getElementById("correction");
const given = JSON.parse(form.dataset.keypad);

/** A hand as the form's two fields hold it. */
function asTyped(hand) {
  if (!hand) return [given.state.keys.other.ways[0], ""];
  const named = namedHand(hand, given.state.keys);
  if (named) return [named.name, ""];
  if (hand.points != null) return ["points", hand.points];
  if (hand.melds) return ["melds", `${hand.melds.join(" / ")} / ${hand.left ?? ""}`.trim()];
  return hand.cards ? ["cards", hand.cards] : [hand.left ? "left" : "nothing", hand.left];
}

/** Offers the keypad what a SharedRound does. */
class CorrectedRound {
  saveLabel = pgettext("key", "See what changes");
  onChange = () => {};
  connection = new Connection(() => this.onChange());
  draft = { replaced: [] };
  unsent = [];

  constructor({ state, slots }) {
    Object.assign(this, { state, slots, number: state.number });
  }

  // Nobody else waits on these hands, so none has to be marked as done.
  slot = (name) => ({
    ...withUsualHand(this.state.keys, (each) => this.slots[each] ?? {}, name),
    done: true,
  });
  isMine = () => true;
  look = () => {};

  get isUnheard() {
    return this.connection.trouble && this.answered !== this.slots;
  }

  result(name) {
    const result = this.state.seats.find(({ id }) => id === name).result;
    return result && { ...result, sure: this.answered === this.slots };
  }

  set(name, content) {
    this.slots = { ...this.slots, [name]: content };
    const { elements } = form;
    if (name in elements && Number.isNaN(Number(name)))
      elements[name].value = content.player || content.wild || "";
    // Who is down may change what another's hand is.
    const changed = name === "down" ? this.state.seats.map(({ id }) => id) : [name];
    for (const id of changed.filter((each) => `hand-${each}` in elements)) {
      [elements[`way-${id}`].value, elements[`hand-${id}`].value] = asTyped(this.slot(id).hand);
    }
    this.keep();
    this.onChange();
    this.ask();
  }

  /** With the page's place in the history: there after a reload or Back, gone on a new visit. */
  keep() {
    const edits = Object.entries(this.slots).filter(([name, now]) => now !== given.slots[name]);
    history.replaceState({ ...history.state, edits }, "");
  }

  save() {
    this.saving = true;
    this.ask();
  }

  async ask() {
    if (this.asking) return;
    this.asking = true;
    while (this.answered !== this.slots && !this.connection.closed) {
      const body = this.slots;
      const state = await this.connection.ask(form.dataset.url, { body });
      if (state) Object.assign(this, { state, answered: body });
      else await pause(1000);
      this.onChange();
    }
    this.asking = false;
    const sound = this.answered === this.slots && !this.state.seats.some((s) => s.result?.fault);
    if (this.saving && sound) form.querySelector("button").click();
    this.saving = false;
  }
}

const round = new CorrectedRound(given);
const title = (number) => _("Correct round {number}", { number });
const pad = new Pad(round, { title, onMove: () => round.keep() });
round.onChange = () => pad.render();
for (const [name, content] of history.state?.edits ?? []) round.set(name, content);

// What was typed into the form reaches the keypad by way of the server, which reads it.
let typed = given.refused || "refilled" in form.dataset;
form.addEventListener("input", () => {
  typed = true;
});
form.elements.keypad.addEventListener("click", (event) => {
  if (typed) return;
  event.preventDefault();
  pad.open(null);
});
form.elements.keypad.hidden = !Pad.works;
if (!typed) pad.open(null);
round.ask();
