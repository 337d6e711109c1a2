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
globalThis.document = { createElement: element, documentElement: { lang: "en", dataset: {} } };
const { Pad } = await import("../../static/js/pad.js");

const [A, B, C] = [1, 2, 3];

function padFor(game, down = 0) {
  const seats = [A, B, C].map((id) => ({ id }));
  const state = { seats, keys: KEYS[game], draft: {}, round: 0, version: 0, changeCount: 0 };
  const shared = {
    state,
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

test("a digit begins the next hand only after two digits, and never under a cap", () => {
  assert.equal(typed(padFor("seven_card"), "235"), "23 5 -");
  assert.equal(typed(padFor("seven_card"), "87"), "87 - -");
  assert.equal(typed(padFor("seven_card"), "05"), "5 - -");
  assert.equal(typed(padFor("seven_card", A), "75"), "75 - -");
  assert.equal(typed(padFor("pool"), "105"), "105 - -");
  assert.equal(typed(padFor("points"), "1055"), "1055 - -");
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
