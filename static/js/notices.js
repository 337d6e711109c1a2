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

export function notices(round, beaten) {
  const { trouble } = round.line;
  const { number, nextGame } = round.state;
  const rounds = round.waiting > 1 ? `${round.waiting} rounds` : `Round ${number}`;
  const [stray] = round.strays;
  return [
    trouble && notice("ask", `${trouble}.`),
    trouble &&
      round.waiting > 0 &&
      notice("", `${rounds} will be sent as soon as the server answers.`),
    beaten && notice("", "Another phone saved the same round first."),
    round.replaced.map((name) => notice("ask", replacedText(round, name))),
    stray && strayNotice(round, stray),
    nextGame && notice("", h("a", { href: nextGame }, "Go to the game now in play")),
  ];
}

function strayNotice(round, { slots, savedAt }) {
  const entered = Object.entries(slots)
    .filter(([, content]) => content.hand || content.player)
    .map(([name, content]) => slotAsText(round, name, content));
  const why = savedAt
    ? "Another phone saved this round first, and differently."
    : "A round entered here could not be saved, as the game had ended or been restored.";
  return notice(
    "ask",
    `${why} This phone says: ${entered.join("; ")}.`,
    h(
      "p",
      { class: "buttons" },
      savedAt && h("a", { class: "button", href: savedAt }, "See what was saved"),
      round.state.seats.length > 0 && action("use", null, {}, "Mine is the next round"),
      action("drop", null, {}, "Discard mine"),
    ),
  );
}
