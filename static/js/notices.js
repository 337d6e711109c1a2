// What this phone alone has to be told, above the board.

import { handAsText } from "./cards.js";
import { action, h } from "./dom.js";

const notice = (look, ...content) => h("div", { class: `notice ${look}` }, content);

/** What a slot holds, as part of a sentence. */
export function slotAsText(round, name, { player, hand }) {
  if (name === "down") return `${round.names[player] ?? "nobody"} went down`;
  return `${round.names[name]} has ${handAsText(hand)}`;
}

export function replacedText(round, name) {
  return `Another phone changed what was entered here: now ${slotAsText(round, name, round.slot(name))}.`;
}

const WHY_NOT_SAVED = {
  differs: "Another phone saved this round first, and differently.",
  behind: "A later round entered here has not been saved either.",
  gone: "A round entered here could not be saved, as the game had ended or been restored.",
};

export function notices(round, { beaten, slow }) {
  const { trouble } = round.line;
  const { number, nextGame } = round.state;
  const rounds = round.waiting > 1 ? `${round.waiting} rounds` : `Round ${number}`;
  const [stray] = round.strays;
  const waiting = round.waiting > 0 && (trouble || slow);
  return [
    trouble && notice("ask", `${trouble}.`),
    waiting && notice("", `${rounds} will be saved as soon as the server answers.`),
    beaten && notice("", "Another phone saved the same round first."),
    round.replaced.map((name) => notice("ask", replacedText(round, name))),
    stray && strayNotice(round, stray),
    nextGame && notice("", h("a", { href: nextGame }, "Go to the game now in play")),
  ];
}

function strayNotice(round, { slots, why, savedAt }) {
  const entered = Object.entries(slots)
    .filter(([, content]) => content.hand || content.player)
    .map(([name, content]) => slotAsText(round, name, content));
  return notice(
    "ask",
    `${WHY_NOT_SAVED[why]} This phone says: ${entered.join("; ")}.`,
    h(
      "p",
      { class: "buttons" },
      savedAt && h("a", { class: "button", href: savedAt }, "See what was saved"),
      round.hasRoom && action("use", null, {}, "Mine is the next round"),
      action("drop", null, {}, "Discard mine"),
    ),
  );
}
