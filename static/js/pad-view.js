// The upper half of the keypad: everyone's hands, and the one that is open.

import { cardButton, cardName, cardsOf, face, handAsText, suitsAsText } from "./cards.js";
import { action, h } from "./dom.js";
import { clearedText, replacedText, slotAsText } from "./notices.js";
import { goKeys, keysFor, wayKeys } from "./pad-keys.js";

const signed = (points) => `${points < 0 ? "" : "+"}${points}`;

export function padView(pad) {
  const columns = Math.min(
    4,
    Math.ceil(pad.seats.length / (pad.at === null && pad.down != null ? 8 : 4)),
  );
  return h(
    "div",
    { class: `pad columns-${columns}` },
    top(pad),
    h(
      "div",
      { class: "hands" },
      pad.seats.map((seat) => handRow(pad, seat)),
    ),
    h("div", { class: "holding" }, heading(pad), held(pad), says(pad)),
    h(
      "div",
      { class: `controls ${pad.wouldDiscard ? "held-back" : ""}` },
      wayKeys(pad),
      keysFor(pad),
      goKeys(pad),
    ),
  );
}

function top(pad) {
  const trouble = h("small", { role: "status" }, pad.round.line.trouble ?? "");
  return h(
    "div",
    { class: "pad-top" },
    action("close", null, {}, "Close"),
    h("h2", {}, h("span", { id: "pad-title" }, `${pad.title} ${pad.round.number}`), trouble),
    action("clear", null, {}, pad.asking === "clear" ? "Clear all?" : "Clear"),
  );
}

/** A whole hand is short of cards while it is being tapped in, which is no fault yet. */
function faultIn(pad, id) {
  const unfinished = !pad.isWhole(pad.round.slot(id).hand);
  return unfinished && pad.round.result(id)?.code === "card_count" ? undefined : pad.faultOf(id);
}

function handRow(pad, { id, name, total }) {
  const { hand } = pad.round.slot(id);
  const result = hand && pad.round.result(id);
  const fault = hand && faultIn(pad, id);
  let becomes = hand ? "…" : `${total} + ?`;
  if (fault) becomes = "Check";
  else if (result?.points != null) {
    const fate = result.out ? " out" : result.wins ? " wins" : "";
    becomes = `${result.rummy ? "★" : signed(result.points)} → ${result.total}${fate}`;
  }
  const elsewhere = pad.isBeingEnteredElsewhere(id);
  const detail = [
    id === pad.down && "went down",
    result?.question && "a slip?",
    elsewhere && "entering",
    hand ? (id === pad.down && hand.left === "" ? "no spare" : handAsText(hand)) : "not entered",
  ];
  return action(
    "hand",
    id,
    { class: fault ? "bad" : !hand && "missing", "aria-current": id === pad.at && "true" },
    h("bdi", {}, name),
    h("span", { class: "flag" }, elsewhere ? "entering" : id === pad.down ? "down" : ""),
    h("small", {}, detail.filter(Boolean).join(" · ")),
    h("span", { class: `becomes ${result?.sure ? "" : "unsure"}` }, becomes),
  );
}

function heading(pad) {
  if (pad.at === null) {
    const names = pad.missing.map(({ name }) => name).join(", ");
    const state = names ? `Waiting for ${names}` : "Every hand is in";
    return h("header", {}, h("h3", {}, pad.down == null ? "Who went down?" : state));
  }
  const { name } = pad.seats.find(({ id }) => id === pad.at);
  const result = pad.hand && pad.round.result(pad.at);
  const sum = result?.points == null ? "" : result.rummy ? "★" : signed(result.points);
  const pressed = { "aria-pressed": String(pad.declaring) };
  return h(
    "header",
    {},
    h("h3", { "aria-live": "polite" }, h("bdi", {}, name)),
    h("b", { class: `sum ${result?.sure ? "" : "unsure"}` }, sum),
    action("down", pad.declaring ? 0 : pad.at, pressed, pad.declaring ? "Went down" : "Went down?"),
  );
}

function held(pad) {
  const { hand } = pad;
  const hidden = (pad.at === null || (pad.way === "cards" && hand?.melds)) && "";
  if (cardsOf(hand).length) return h("div", { class: "held", hidden }, heldCards(pad));
  const text = hand
    ? h("span", { class: "typed" }, hand.points ?? (hand.rummy ? "Rummy" : "Nothing left"))
    : h("span", { class: "quiet" }, prompt(pad));
  return h("div", { class: "held", hidden }, text);
}

function prompt(pad) {
  if (pad.way === "points") return "Type the points";
  if (pad.way === "cards") return `Tap all ${pad.keys.handSize} cards`;
  return pad.declaring ? "Tap the spare" : "Tap each card that is not in a meld";
}

/** In the order tapped, or in the engine's melds once the whole hand is there. */
function heldCards(pad) {
  const result = pad.round.result(pad.at) ?? {};
  const unplaced = cardsOf(pad.hand);
  const laid = [...(result.laid ?? [])];
  const place = (card, mayBeLaid) => {
    const index = unplaced.indexOf(card);
    unplaced[index] = null;
    const off = mayBeLaid && laid.includes(card) && laid.splice(laid.indexOf(card), 1);
    const label = `Take back the ${cardName(card)}${off ? ", laid off" : ""}`;
    return cardButton(card, "back", index, { look: off ? "laid" : "", label });
  };
  const melds = ((result.sure && result.melds) || []).map((meld) => [
    meld.map((card) => place(card, false)),
    h("span", { class: "gap" }),
  ]);
  return [melds, unplaced.filter(Boolean).map((card) => place(card, true))];
}

function says(pad) {
  const [look, text, ...buttons] = remark(pad);
  return h(
    "div",
    { class: `says ${look}` },
    h("span", { role: "status" }, suitsAsText(text)),
    buttons,
  );
}

function remark(pad) {
  const { clash } = pad.round;
  if (clash) {
    const choices = [
      action("theirs", null, {}, "Take theirs"),
      action("mine", null, {}, "Keep mine"),
    ];
    return [
      "ask",
      `Another phone says that ${slotAsText(pad.round.own, clash.name, clash.theirs)}.`,
      ...choices,
    ];
  }
  if (pad.message) return ["bad", pad.message];
  if (pad.asking === "take" && pad.isBeingEnteredElsewhere(pad.at)) {
    const choices = [action("wait", null, {}, "Wait"), action("take", null, {}, "Use it as it is")];
    return ["ask", "Another phone is still entering this hand.", ...choices];
  }
  if (pad.wouldDiscard) {
    const text = "These keys would replace the cards above.";
    return ["ask", text, action("discard", null, {}, "Start this hand again")];
  }
  const replaced = pad.round.draft.replaced.find(
    (name) => pad.at === null || name === String(pad.at),
  );
  if (replaced) return ["ask", replacedText(pad.round, replaced)];
  const cleared = pad.at === pad.seat && !pad.hand && clearedText(pad.round.own ?? {});
  if (cleared) return ["ask", cleared];
  if (pad.at === null) return ["", "Tap a player to enter or change their hand."];
  const result = pad.hand && pad.round.result(pad.at);
  const fault = pad.hand && faultIn(pad, pad.at);
  const regrouping = pad.way === "cards" && pad.hand?.melds;
  const best = regrouping && action("best", null, {}, "Best melds");
  if (fault) {
    const offered = result.falseCall && pad.takesFalseCalls && pad.way !== "left";
    const shownBelow = regrouping && result.code === "not_a_meld";
    const text = shownBelow ? "Choose a group, then tap the cards that go in it." : `${fault}.`;
    return [
      shownBelow ? "" : "bad",
      text,
      best,
      offered && action("falseCall", null, {}, "False call"),
    ];
  }
  if (pad.hand && !pad.isWhole(pad.hand)) {
    return ["", `${cardsOf(pad.hand).length} of ${pad.keys.handSize} cards`];
  }
  if (result?.better) return ["ask", `${result.better}.`, action("best", null, {}, "Take it")];
  if (result?.question) return ["ask", result.question];
  if (result?.sum && (result.sure || !pad.round.line.trouble)) {
    const laid = result.laid.length ? `, with the ${result.laid.map(face).join(" ")} laid off` : "";
    const hint = regrouping ? " Choose a group, then tap cards to move them there." : "";
    return ["", `${result.sum}${laid}. New total ${result.total}.${hint}`];
  }
  if (pad.hand && pad.round.line.trouble) return ["", "The sum comes when the connection is back."];
  const atTable = pad.keys.laysOnMelds && pad.way === "left" && pad.down && !pad.needsSuits;
  if (!atTable) return ["", ""];
  return [
    "",
    pad.declaring
      ? "Enter the whole hand, and lay-offs on its melds are worked out for you."
      : "Lay off on the melds at the table first, then enter what remains.",
  ];
}
