// What this phone alone has to be told, above the board.

import { handAsText } from "./cards.js";
import { action, h } from "./dom.js";
import { hasRoom } from "./round-state.js";

const notice = (look, ...content) => h("div", { class: `notice ${look}` }, content);
const link = (href, text) => href && h("a", { class: "button", href }, text);
const buttons = (...all) => h("p", { class: "buttons" }, all);

/** What a slot holds, as part of a sentence. */
export function slotAsText({ names }, name, { player, hand }) {
  if (name === "down") return `${names[player] ?? "nobody"} went down`;
  return `${names[name]} has ${handAsText(hand)}${hand?.left && !hand.melds ? " left" : ""}`;
}

export function replacedText(round, name) {
  const now = slotAsText(round.own, name, round.slot(name));
  return `Another phone changed what was entered here: now ${now}.`;
}

export const clearedText = ({ names, told }) =>
  told?.why === "cleared" &&
  `${names[told.by]} made a false call, so the cards entered here are cleared.`;

export function notices(round, slow) {
  const { own, line, unsent } = round;
  const { number, nextGame } = round.state;
  let waiting = unsent[0]?.falseCall ? "The false call" : `Round ${number}`;
  if (unsent.length > 1) waiting = `${unsent.length} entries`;
  return [
    line.trouble && notice("ask", `${line.trouble}.`),
    unsent.length > 0 &&
      (line.trouble || slow) &&
      notice("", `${waiting} will be saved as soon as the server answers.`),
    own.told && toldNotice(own, own.told),
    round.draft.replaced.map((name) => notice("ask", replacedText(round, name))),
    own.strays[0] && strayNotice(round, own.strays[0]),
    nextGame && notice("", h("a", { href: nextGame }, "Go to the game now in play")),
  ];
}

function toldNotice(own, { why, names, savedAt }) {
  if (why === "beaten") return notice("", "Another phone saved the same round first.");
  if (why === "cleared") return notice("ask", clearedText(own));
  const whose = names.map((name) => own.names[name]).join(" and ");
  return notice(
    "ask",
    `Another phone saved the round before ${whose}'s hand was finished here.`,
    buttons(link(savedAt, "Check or correct it")),
  );
}

function strayNotice({ own, number }, stray) {
  const { slots, falseCall, why, savedAt, differing, by, correction, message } = stray;
  const reason = {
    differs: "Another phone saved this round first, and differently.",
    falseCall: `${own.names[by]} made a false call, so these hands may be out of date.`,
    corrected: `${correction}, so the hands entered meanwhile are set aside.`,
    behind: "A later entry made here has not been saved either.",
    gone: `An entry made here was not saved. ${message ?? "The game had moved on"}.`,
  }[why];
  const entered = Object.entries(slots)
    .filter(([name, content]) => differing?.includes(name) ?? (content.hand || content.player))
    .map(([name, content]) => slotAsText(own, name, content));
  const says = falseCall ? `${own.names[falseCall]} made a false call` : entered.join("; ");
  return notice(
    "ask",
    `${reason} This phone says: ${says}.`,
    buttons(
      link(savedAt, "See what was saved"),
      hasRoom(own) &&
        action("use", null, {}, falseCall ? "Record it" : `Use mine for round ${number}`),
      action("drop", null, {}, "Discard mine"),
    ),
  );
}
