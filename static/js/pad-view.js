// The upper half of the keypad: everyone's hands, and the one that is open.

import { cameraKey } from "./camera.js";
import {
  cardButton,
  cardsOf,
  cutButton,
  faces,
  handAsText,
  namedHand,
  suitsAsText,
} from "./cards.js";
import { isAlone } from "./connection.js";
import { action, h } from "./dom.js";
import { clearedText, replacedText, slotAsText } from "./notices.js";
import { downKey, goKeys, keysFor, named, openName, wayKeys } from "./pad-keys.js";
import { figure } from "./provisional.js";
import { _, fullStop, inARow, ngettext, pgettext } from "./words.js";

export const scored = ({ rummy, points }) =>
  rummy ? "★" : `${points < 0 ? "" : "+"}${figure(points)}`;

// In pixels: a player's row, the least for the open hand's cards, and pool's extra keys.
const [ROW, HELD, SPECIALS] = [44, 96, 32];

/** How many players fit one above another. */
function rowsOfHands(pad) {
  if (pad.at === null && pad.down != null) return 8;
  const fewest = pad.seats.length > 6 ? 3 : 2;
  if (pad.way === "cards" || pad.needsSuits) return fewest;
  // The keys and headings grow with the screen, up to a point.
  const taken = Math.min(0.63 * innerHeight, 515) + HELD + (pad.keys.cuts ? SPECIALS : 0);
  return Math.max(fewest, Math.floor((Math.min(innerHeight, 928) - taken) / ROW));
}

export function padView(pad) {
  const columns = Math.min(4, Math.ceil(pad.seats.length / rowsOfHands(pad)));
  return h(
    "div",
    { class: `pad columns-${columns} ${pad.at === null ? "overview" : ""}` },
    top(pad),
    h(
      "div",
      { class: "hands" },
      pad.seats.map((seat) => handRow(pad, seat)),
    ),
    h("div", { class: "holding" }, heading(pad), held(pad), remarkView(pad)),
    h(
      "div",
      { class: "controls" },
      wayKeys(pad),
      h("div", { class: "key-bed" }, keysFor(pad)),
      goKeys(pad),
    ),
  );
}

function top(pad) {
  const trouble = h("small", { role: "status" }, pad.round.connection.trouble ?? "");
  return h(
    "div",
    { class: "pad-top" },
    action("close", null, {}, pad.keys.words.dismiss),
    h("h2", {}, h("span", { id: "pad-title" }, pad.title(pad.round.number)), trouble),
    pad.keys.cuts && cutButton(pad.cut),
    cameraKey(),
    action(
      "clear",
      null,
      {},
      pad.asking === "clear" ? pgettext("key", "Clear all?") : pgettext("key", "Clear"),
    ),
  );
}

/** A whole hand is short of cards while it is being tapped in, which is no fault yet. */
function faultIn(pad, id) {
  const unfinished = !pad.isWhole(pad.round.slot(id).hand);
  return unfinished && pad.round.result(id)?.code === "card_count" ? undefined : pad.faultOf(id);
}

function outcome(result) {
  const fate = result.out ? _("out") : result.wins && pgettext("state of a hand", "wins");
  return [
    `${scored(result)} → `,
    h("b", {}, figure(result.total)),
    fate && [" ", h("em", { class: result.out && "out" }, fate)],
  ];
}

function handRow(pad, seat) {
  const { id } = seat;
  const { hand } = pad.round.slot(id);
  const result = hand && pad.resultOf(id);
  const fault = hand && faultIn(pad, id);
  let becomes = hand ? "…" : h("b", {}, figure(pad.totals.get(id).total));
  if (fault) becomes = pgettext("state of a hand", "Check");
  else if (result?.points != null) becomes = outcome(result);
  const elsewhere = pad.isBeingEnteredElsewhere(id);
  const { atLimit } = result || pad.totals.get(id);
  const isSure = hand ? result?.sure : !pad.round.unsent.length;
  const state = id === pad.down && pad.keys.words.state;
  const isSpare = state && Boolean(hand?.left || hand?.points) && !hand.melds;
  const entered = hand
    ? state && hand.left === "" && !pad.keys.cuts
      ? pgettext("state of a hand", "no spare")
      : handAsText(hand, pad.keys)
    : pgettext("state of a hand", "not entered");
  const marks = [
    state,
    result?.question && pgettext("state of a hand", "a slip?"),
    elsewhere && pgettext("state of a hand", "entering"),
  ];
  // A narrow row loses its end, which must not be the spare.
  const detail = isSpare ? [entered, ...marks] : [...marks, entered];
  return action(
    "hand",
    id,
    {
      class: fault ? "bad" : elsewhere ? "elsewhere" : id === pad.down && "down",
      "aria-current": id === pad.at && "true",
    },
    h("span", { class: "name" }, named(seat)),
    atLimit
      ? h("small", { class: "at-limit" }, _("out, if confirmed"))
      : h(
          "small",
          {},
          detail.filter(Boolean).flatMap((part, n) => [n ? " · " : "", h("bdi", {}, part)]),
        ),
    h("span", { class: `becomes ${isSure ? "" : "unsure"}` }, becomes),
  );
}

function heading(pad) {
  if (pad.asksForCut) return h("header", {}, h("h3", { "aria-live": "polite" }, _("Cut joker")));
  if (pad.at === null) {
    const players = inARow(pad.missing.map(({ name }) => name));
    const state = players ? _("Waiting for {players}", { players }) : _("Every hand is in");
    return h("header", {}, h("h3", {}, pad.down == null ? pad.keys.words.who : state));
  }
  const result = pad.hand && pad.resultOf(pad.at);
  const sum = result?.points == null ? "" : scored(result);
  return h(
    "header",
    {},
    h("h3", { "aria-live": "polite" }, openName(pad)),
    h("b", { class: `sum ${result?.sure ? "" : "unsure"}` }, sum),
    downKey(pad),
  );
}

function held(pad) {
  const { hand } = pad;
  const hidden = (pad.at === null || (pad.way === "cards" && hand?.melds)) && "";
  const holding = (content) => h("div", { class: "held", hidden }, content);
  const typed = (look, text) => holding(h("span", { class: `typed ${look}` }, text));
  if (!hand && pad.negative) return typed("", "−");
  if (!hand || pad.asksForCut) return holding(h("span", { class: "invitation" }, prompt(pad)));
  if (cardsOf(hand).length) return holding(heldCards(pad));
  if (hand.points != null) return typed("", figure(hand.points));
  return typed("word", namedHand(hand, pad.keys)?.text ?? pgettext("key", "Nothing left"));
}

function prompt(pad) {
  if (pad.asksForCut) return _("Which card was cut as the joker?");
  if (pad.way === "points") return _("Type the points");
  if (pad.way === "cards")
    return ngettext("Tap {count} card", "Tap all {count} cards", pad.keys.handSize);
  return pad.declaring ? _("Tap the spare") : _("Tap each card that is not in a meld");
}

/** In the order tapped, or in the engine's melds once the whole hand is there. */
function heldCards(pad) {
  const result = pad.resultOf(pad.at) ?? {};
  const unplaced = cardsOf(pad.hand);
  const laid = [...(result.laid ?? [])];
  const place = (card, look) => {
    const index = unplaced.indexOf(card);
    unplaced[index] = null;
    const off = !look && laid.includes(card) && laid.splice(laid.indexOf(card), 1);
    return cardButton(card, "back", index, pad.keys, { laid: off, look });
  };
  const melds = ((result.sure && result.melds) || []).map((meld) =>
    meld.map((card, index) => place(card, index ? "melded" : "melded first")),
  );
  return [melds, unplaced.filter(Boolean).map((card) => place(card))];
}

function remarkView(pad) {
  const [look, text, ...buttons] = remark(pad);
  return h(
    "div",
    { class: `remark ${look}` },
    h("span", { role: "status" }, suitsAsText(text)),
    buttons,
  );
}

function sumText({ sum, total, laid }, keys) {
  const values = { sum, total: figure(total), cards: faces(laid, keys) };
  return laid.length
    ? _("{sum}, with the {cards} laid off. New total {total}.", values)
    : _("{sum}. New total {total}.", values);
}

function falseCallKey({ keys, takesFalseCalls }) {
  if (keys.falseCalls)
    return takesFalseCalls && action("falseCall", null, {}, pgettext("key", "False call"));
  const instead = keys.other.special.find(({ badCall }) => badCall);
  return instead && action("badCall", null, {}, instead.label);
}

function remark(pad) {
  const { clash } = pad.round;
  if (clash) {
    const choices = [
      action("theirs", null, {}, pgettext("key", "Take theirs")),
      action("mine", null, {}, pgettext("key", "Keep mine")),
    ];
    const clause = slotAsText(pad.round.own, clash.name, clash.theirs);
    return ["ask", _("Another phone says that {clause}.", { clause }), ...choices];
  }
  const falseCall = falseCallKey(pad);
  if (pad.message) return ["bad", pad.message, pad.refusedSpare && falseCall];
  if (pad.asking === "take" && pad.isBeingEnteredElsewhere(pad.at)) {
    const choices = [
      action("wait", null, {}, pgettext("key", "Wait")),
      action("take", null, {}, pgettext("key", "Use it as it is")),
    ];
    return ["ask", _("Another phone is still entering this hand."), ...choices];
  }
  if (pad.wouldDiscard && !pad.asksForCut)
    return ["ask", _("To enter this hand another way, its cards must be cleared.")];
  const replaced = pad.round.draft.replaced.find(
    (name) => pad.at === null || name === "wild" || name === String(pad.at),
  );
  if (replaced) return ["ask", replacedText(pad.round, replaced)];
  const cleared = pad.at === pad.seat && !pad.hand && clearedText(pad.round.own ?? {});
  if (cleared) return ["ask", cleared];
  if (pad.asksForCut) return ["", pad.at === null ? prompt(pad) : ""];
  if (pad.at === null) return ["", _("Tap a player to enter or change their hand.")];
  const result = pad.hand && pad.resultOf(pad.at);
  const fault = pad.hand && faultIn(pad, pad.at);
  const regrouping = pad.way === "cards" && pad.hand?.melds;
  const best = regrouping && action("best", null, {}, pgettext("key", "Best melds"));
  if (fault) {
    const offered = result?.falseCall && pad.way !== "left";
    const onPaper = result?.code === "points_out_of_range" && pad.round.state.paperUrl;
    const shownBelow = regrouping && result?.code === "not_a_meld";
    const text = shownBelow
      ? _("Choose a group, then tap the cards that go in it.")
      : fullStop(fault);
    return [
      shownBelow ? "" : "bad",
      text,
      best,
      offered && falseCall,
      onPaper && action("paper", null, {}, pgettext("key", "Totals from paper?")),
    ];
  }
  if (pad.hand && !pad.isWhole(pad.hand)) {
    const values = { held: cardsOf(pad.hand).length };
    return [
      "",
      ngettext("{held} of {count} card", "{held} of {count} cards", pad.keys.handSize, values),
    ];
  }
  if (result?.better)
    return ["ask", fullStop(result.better), action("best", null, {}, pgettext("key", "Take it"))];
  if (result?.question) return ["ask", result.question];
  if (result?.sum) {
    const hint = regrouping ? ` ${_("Choose a group, then tap cards to move them there.")}` : "";
    return ["", sumText(result, pad.keys) + hint];
  }
  if (isAlone && (result?.provisional || Number.isNaN(result?.points))) {
    return ["", _("Waiting to be saved…")];
  }
  if (Number.isNaN(result?.points)) return ["", _("The sum comes when the connection is back.")];
  if (result?.provisional) return ["", _("Provisional, until the connection is back.")];
  const atTable = pad.laysOnMelds && pad.way === "left" && pad.down && !pad.needsSuits;
  if (!atTable) return ["", ""];
  return [
    "",
    pad.declaring
      ? _("Enter the whole hand, and lay-offs on its melds are worked out for you.")
      : _("Lay off on the melds at the table first, then enter what remains."),
  ];
}
