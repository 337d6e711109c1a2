// Correcting a round with the keypad. Nobody else sees it until it is confirmed.

import { Line, pause } from "./line.js";
import { Pad } from "./pad.js";

const form = document.getElementById("correction");

/** Offers the keypad what a SharedRound does. */
class CorrectedRound {
  saveLabel = "See what changes";
  onChange = () => {};
  line = new Line(() => this.onChange());
  replaced = [];

  constructor({ state, slots }) {
    this.state = state;
    this.number = state.number;
    // Kept with the page's place in the history: there after a reload or Back, gone on a new visit.
    this.slots = history.state?.slots ?? slots;
  }

  slot = (name) => this.slots[name] ?? {};
  isMine = () => true;
  look = () => {};

  result(name) {
    const result = this.state.seats.find(({ id }) => id === name).result;
    return result && { ...result, sure: this.answered === this.slots };
  }

  set(name, content) {
    this.slots = { ...this.slots, [name]: content };
    history.replaceState({ ...history.state, slots: this.slots }, "");
    this.onChange();
    this.ask();
  }

  save() {
    this.saving = true;
    this.ask();
  }

  async ask() {
    if (this.asking) return;
    this.asking = true;
    while (this.answered !== this.slots && !this.line.closed) {
      const body = this.slots;
      const state = await this.line.ask(form.dataset.url, { body });
      if (state) Object.assign(this, { state, answered: body });
      else await pause(1000);
      this.onChange();
    }
    this.asking = false;
    const sound = this.answered === this.slots && !this.state.seats.some((s) => s.result?.fault);
    if (this.saving && sound) {
      form.elements.replacement.value = JSON.stringify(this.state.entry);
      form.submit();
    }
    this.saving = false;
  }
}

const round = new CorrectedRound(JSON.parse(form.dataset.keypad));
const pad = new Pad(round, { title: "Correct round" });
round.onChange = () => pad.render();
form.querySelector("button").addEventListener("click", () => pad.open(null));
pad.open(null);
round.ask();
