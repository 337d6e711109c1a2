// The keypad's keys, with no screen. tests/test_scripts.py runs this, and gives each game's keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listenToKeyboard } from "../../static/js/pad-keyboard.js";
import * as round from "../../static/js/round-state.js";

const KEYS = JSON.parse(process.env.KEYS);
const nothing = () => {};
const element = () => ({ setAttribute: nothing, append: nothing });
globalThis.window = {};
globalThis.navigator ??= {};
globalThis.document = {
  createElement: element,
  querySelector: nothing,
  documentElement: { lang: "en", dataset: {} },
};
const { Pad } = await import("../../static/js/pad.js");

const [A, B, C] = [1, 2, 3];

function padFor(game, down = 0) {
  const seats = [A, B, C].map((id) => ({ id }));
  const state = { seats, keys: KEYS[game], draft: {}, round: 0, version: 0, changeCount: 0 };
  const shared = {
    state,
    draft: { round: 0 },
    own: round.begin(state, "a"),
    apply: (event) => ([shared.own] = round.reduce(shared.own, event)),
    slot: (name) => round.slot(shared.own, name),
    set: (name, content) => shared.apply({ type: "set", name, content }),
    look: nothing,
    result: nothing,
    isMine: () => true,
  };
  const pad = new Pad(shared, {});
  pad.usualWay = "points";
  pad.setDown(down);
  pad.go(A);
  return pad;
}

const points = (pad) => [A, B, C].map((id) => pad.round.slot(id).hand?.points ?? "-").join(" ");

function typed(pad, digits) {
  for (const digit of digits) pad.press("digit", digit);
  return points(pad);
}

test("the 0 for a show goes with whoever is down when another phone named someone else", () => {
  const pad = padFor("pool", B);
  assert.equal(points(pad), "- 0 -");
  const sent = round.request(pad.round.own);
  assert.deepEqual(Object.keys(sent.edits), ["down"]);
  const down = { content: { player: A }, mark: { phone: "b", count: 1 }, taken: { b: 1 } };
  const state = { ...pad.round.state, draft: { down }, changeCount: 1 };
  pad.round.apply({ type: "answered", sent, answer: { clashes: ["down"], state } });
  const clashing = pad.round.own;
  pad.round.apply({ type: "settleClash", keepMine: false });
  assert.equal(points(pad), "0 - -");
  pad.round.own = clashing;
  pad.round.apply({ type: "settleClash", keepMine: true });
  assert.equal(points(pad), "- 0 -");
});

test("nor is it stored when a round that did not go in is used again", () => {
  const pad = padFor("pool");
  pad.round.own.strays.push({ slots: { down: { player: B }, [B]: { hand: { points: 0 } } } });
  pad.round.apply({ type: "settleStray", use: true });
  pad.round.set("down", { player: A });
  assert.equal(points(pad), "0 - -");
});

test("digits stay with the open hand, and Next waits at a number that it cannot have", () => {
  for (const [game, down, digits, fault] of [
    ["seven_card", 0, "87", "A hand counts from 0 to 70, not 87"],
    ["seven_card", A, "75", "A legal spare counts from 0 to 7, not 75"],
    ["pool", 0, "105", "A hand counts from 0 to 80, not 105"],
    ["seven_card", 0, "70", undefined],
    ["points", 0, "1055", undefined],
  ]) {
    const pad = padFor(game, down);
    assert.deepEqual([typed(pad, digits), pad.faultOf(A)], [`${digits} - -`, fault]);
    assert.equal(pad.isDone(A), false);
    pad.press("next");
    assert.equal(pad.at, fault ? A : B);
  }
});

test("digits that ran on into the next hand bring the list before Save", () => {
  const pad = padFor("seven_card");
  assert.equal(typed(pad, "223"), "22 3 -");
  pad.press("next");
  assert.deepEqual([typed(pad, "7"), pad.isLast], ["22 3 7", false]);
  pad.press("next");
  assert.deepEqual([pad.at, pad.isLast], [null, true]);
});

test("the last one left in a round of pool is down, though his 0 was typed", () => {
  for (const [keys, down] of [
    ["Drop 0 Drop", B],
    ["0 Drop Drop", A],
    ["Drop 0 5", 0],
    ["Drop 5 Drop", 0],
  ]) {
    const pad = padFor("pool");
    pad.round.save = nothing;
    for (const key of keys.split(" ")) {
      if (key === "Drop") pad.press("special", 0);
      else typed(pad, key) && pad.press("next");
    }
    assert.equal(pad.down, down, keys);
  }
});

test("Next waits while the keys are for another way than the cards were entered in", () => {
  const pad = padFor("seven_card");
  pad.press("way", "left");
  pad.press("card", "K");
  pad.press("way", "points");
  typed(pad, "9");
  pad.press("next");
  assert.deepEqual([pad.at, pad.hand], [A, { left: "K" }]);
  pad.press("discard");
  assert.equal(typed(pad, "9"), "9 - -");
});

test("Full replaces a number that is over the cap, in one tap", () => {
  const pad = padFor("pool");
  typed(pad, "105");
  pad.press(
    "special",
    pad.own.special.findIndex(({ label }) => label === "Full"),
  );
  assert.deepEqual([points(pad), pad.isDone(A), pad.at], ["80 - -", true, B]);
});

test("Minus turns a reopened negative score", () => {
  const pad = padFor("points");
  pad.press("minus");
  typed(pad, "25");
  pad.go(B);
  pad.go(A);
  assert.ok(pad.isNegative);
  pad.press("minus");
  assert.equal(points(pad), "25 - -");
});

test("while the cut is asked for, a keyboard gives the cut and no points", () => {
  const pad = padFor("pool");
  const listeners = {};
  pad.dialog.addEventListener = (type, listener) => Object.assign(listeners, { [type]: listener });
  pad.dialog.querySelector = () => ({ focus: nothing });
  listenToKeyboard(pad);
  pad.press("recut");
  listeners.keydown({ key: "7", preventDefault: nothing });
  assert.deepEqual([pad.cut, points(pad)], ["7", "- - -"]);
  listeners.keydown({ key: "7", preventDefault: nothing });
  assert.equal(points(pad), "7 - -");
});
