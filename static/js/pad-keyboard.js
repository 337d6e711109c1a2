// The keypad by hardware keyboard: "k q 6 4" and Enter.

import { isSuit, JOKER, RANKS } from "./cards.js";

// "10" arrives as a 1, which is no card, and then a 0.
const OTHER_SPELLINGS = { 0: "10", T: "10", "*": JOKER };

export function listenToKeyboard(pad) {
  let rank = null;

  function type(key) {
    const typed = OTHER_SPELLINGS[key] ?? (RANKS.includes(key) ? key : null);
    if (key === "BACKSPACE") pad.press("erase");
    else if (key === "N") pad.press("nothing");
    else if (key === "R") pad.press("rummy");
    else if (pad.way === "points") {
      if (!/^\d$/.test(key)) return false;
      pad.press("digit", key);
    } else if (typed === JOKER || (typed && pad.way === "left" && !pad.needsSuits)) {
      pad.press("card", typed);
    } else if (typed) rank = typed;
    else if (rank && isSuit(key)) {
      pad.press("card", rank + key);
      rank = null;
    } else return key === "1";
    return true;
  }

  let typing = false;
  pad.dialog.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = pad.dialog.querySelector("[data-do=next]");
    // A space between cards must not press the button that has the focus.
    const spacing = event.key === " " && (typing || event.target === next);
    const held = event.repeat && !["Backspace", "Tab"].includes(event.key);
    if (spacing || held) return event.preventDefault();
    if (event.key === "Tab" || event.key === "Enter") typing = false;
    else if (pad.at !== null && type(event.key.toUpperCase())) {
      event.preventDefault();
      typing = true;
      pad.dialog.querySelector("[data-do=next]").focus();
    }
  });
}
