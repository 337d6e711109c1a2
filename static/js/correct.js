// Correcting a round with the keypad. Nobody else sees it until it is confirmed.

import { Kept, Line, pause } from "./line.js";
import { Pad } from "./pad.js";

const form = document.getElementById("correction");

/** Offers the keypad what a SharedRound does. */
class CorrectedRound {
  saveLabel = "See what changes";
  onChange = () => {};
  line = new Line(() => this.onChange());
  kept = new Kept(`correction-${form.dataset.entry}`);

  constructor({ state, slots }) {
    this.state = state;
    this.number = state.number;
    this.slots = this.kept.read() ?? slots;
  }

  slot = (name) => this.slots[name] ?? {};
  isMine = () => true;

  result(name) {
    const result = this.state.seats.find(({ id }) => id === name).result;
    return result && { ...result, sure: this.answered === this.slots };
  }

  set(name, content) {
    this.slots = { ...this.slots, [name]: content };
    this.kept.write(this.slots);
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
