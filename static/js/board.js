// The board: it follows the game, shows whose hand is missing, and opens the keypad.

import { h, morph, onAction, parsed, refresh } from "./dom.js";
import { follow, stayAwake } from "./follow.js";
import { Kept, Line } from "./line.js";
import { notices } from "./notices.js";
import { Pad } from "./pad.js";
import { SharedRound } from "./shared-round.js";

const live = document.getElementById("live");
const noticeBoard = document.getElementById("notices");
const odds = document.getElementById("odds");
const { url, game } = live.dataset;
const playing = "seat" in live.dataset;
const seat = Number(live.dataset.seat) || null;
const line = new Line(() => show());
const round = new SharedRound(
  url,
  line,
  JSON.parse(live.dataset.state),
  `${game}-${playing}`,
  seat,
);
const place = new Kept(`${game}-place`);
const pad = new Pad(round, { seat, onFalseCall, onMove });
let { stamp } = round.state;
// The round for which the keypad has opened already, so that closing it is respected.
let offered = null;
let beatenAt = null;
let slow = false;
// A television or a player's own phone goes along when the table starts again.
const followsTable = !round.state.nextGame && (seat || !playing);

const nameOf = (id) => round.state.seats.find((each) => each.id === Number(id))?.name;
const myHandIsMissing = () => nameOf(seat) && !pad.isDone(seat);

function show(news = {}) {
  const { state } = round;
  if (state.board && state.stamp !== stamp) {
    morph(live, parsed(state.board));
    stamp = state.stamp;
    showChances();
  }
  if (state.nextGame && followsTable && !round.strays.length) location.assign(state.nextGame);
  if (news.beaten) beatenAt = state.version;
  // A quick save is over before a notice about it could be read.
  slow = round.waiting > 0 && (slow || Boolean(news.slow));
  if (news.saving) setTimeout(() => show({ slow: true }), 300);
  if (news.saving || news.stranded || news.over || !state.seats.length) pad.close();
  if (news.refused && state.seats.length) reopen(news.refused, news.later);
  if (playing && round.begun && myHandIsMissing() && offered !== round.current.round) {
    if (!pad.isOpen) pad.open(seat);
    offered = round.current.round;
  }
  showProgress();
  morph(noticeBoard, h("div", {}, notices(round, { beaten: beatenAt === state.version, slow })));
  pad.render();
}

function reopen({ message, player, code }, later) {
  pad.open(round.state.seats.find(({ name }) => name === player)?.id ?? null);
  const again = code === "stale_version" || code === "round_changed";
  if (again) pad.message = `${message}. Check the round, then save it again.`;
  else if (message && !player) pad.message = `${message}.`;
  if (later)
    pad.message = `${pad.message ?? "This round needs another look."} The next round's taps are kept.`;
}

function showProgress() {
  const { begun } = round;
  for (const player of live.querySelectorAll("[data-player]")) {
    const tag = player.querySelector(".entered");
    const id = Number(player.dataset.player);
    if (!tag) continue;
    tag.hidden = !begun;
    tag.classList.toggle("done", pad.isDone(id));
    tag.textContent = pad.isDone(id)
      ? "✓ entered"
      : round.slot(id).hand
        ? "entering"
        : "hand missing";
  }
  // Undo would take back the round before the one that is on its way.
  for (const button of live.querySelectorAll("[form=act]")) button.disabled = round.waiting > 0;
  const ask = document.getElementById("ask");
  if (ask) {
    // Ahead of the server while a round waits to be saved, so that nobody enters it again.
    ask.previousElementSibling.textContent = `Round ${round.number}`;
    ask.dataset.usual ??= ask.textContent;
    ask.textContent =
      pad.down == null ? ask.dataset.usual : `${nameOf(pad.down) ?? "Nobody"} went down`;
  }
  const shown = {
    resume: begun,
    points: !begun,
    nobody: pad.down == null,
    mine: myHandIsMissing(),
  };
  for (const button of live.querySelectorAll("[data-open]")) {
    button.hidden = !shown[button.dataset.open];
  }
}

function showChances() {
  const chances = document.getElementById("chances");
  if (odds.open) refresh(chances, chances.dataset.url);
}

function onMove() {
  place.write(pad.isOpen ? { round: round.current.round, at: pad.at, way: pad.usualWay } : null);
  // Closing straight after tapping the wrong name takes that tap back.
  const noHands = round.state.seats.every(({ id }) => !round.slot(id).hand);
  const untouched = noHands && pad.down != null && round.isMine("down");
  if (!pad.isOpen && !seat && untouched) round.set("down", {});
}

/** Play goes on after a false call, so every hand shown for it is out of date. */
async function onFalseCall(player) {
  const body = new FormData(document.getElementById("act"));
  body.set("version", round.state.version);
  const answer = await fetch(`${url}/false-call/${player}`, { method: "POST", body }).catch(
    () => null,
  );
  if (answer?.ok) {
    pad.wipe();
    pad.close();
  } else {
    pad.message = "The false call could not be recorded just now. Try again.";
    pad.render();
  }
}

const openers = {
  resume: () => pad.open(myHandIsMissing() ? seat : null),
  mine: () => pad.open(seat),
  nobody: (way = "left") => {
    pad.setDown(0);
    pad.open(myHandIsMissing() ? seat : round.state.seats[0].id, way);
  },
  points: () => openers.nobody("points"),
};

// The second tap of a double tap on Save would land on the board beneath.
let lastInPad = { timeStamp: -Infinity };
document.addEventListener(
  "click",
  (event) => {
    const near =
      Math.hypot(event.clientX - lastInPad.clientX, event.clientY - lastInPad.clientY) < 24;
    if (pad.isOpen) lastInPad = event;
    else if (near && event.detail && event.timeStamp - lastInPad.timeStamp < 500) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

live.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-open], a[data-player]");
  if (!opener) return;
  event.preventDefault();
  offered = round.current.round;
  if (opener.dataset.open) return openers[opener.dataset.open]();
  const player = Number(opener.dataset.player);
  if (pad.down == null) pad.setDown(player);
  pad.open(player);
});

onAction(noticeBoard, {
  use: () => {
    round.takeStray(true);
    pad.open(null);
  },
  drop: () => round.takeStray(false),
});
odds.addEventListener("toggle", showChances);
if (!playing && matchMedia("(min-width: 56rem)").matches) {
  document.getElementById("invite-watch").open = true;
}

const left = playing && place.read();
if (left && left.round === round.current.round && round.state.seats.length) {
  pad.open(left.at, left.way);
}
round.onChange = show;
round.changed();
follow(round);
stayAwake();
