// Following a game: one request is always waiting for the next change.

import { pause } from "./line.js";

export async function follow(round) {
  const { url, line } = round;
  let abort;
  let wake = () => {};
  const restart = () => {
    abort?.abort("let go");
    wake();
  };
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);

  while (!line.closed) {
    if (document.hidden) {
      await new Promise((resolve) => {
        wake = resolve;
      });
      continue;
    }
    const before = round.state;
    // After trouble, ask for an answer at once, to learn that the line is back.
    const query = new URLSearchParams({
      stamp: before.stamp,
      pulse: line.trouble ? "" : before.pulse,
    });
    const asked = Date.now();
    abort = new AbortController();
    const state = await line.ask(`${url}/live?${query}`, { seconds: 35, abort });
    if (state) {
      round.hear(state, before);
      round.changed();
    }
    if (abort.signal.reason === "let go") continue;
    // A short pause gathers a run of taps into one answer. A server with no room answers at
    // once with no news, and is then asked less often.
    const news = state && state.pulse !== before.pulse;
    await pause(news || (state && Date.now() - asked > 2000) ? 100 : 1500);
  }
}

/** Over https, keep the screen on while the board is in view. */
export function stayAwake() {
  const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", hold);
  hold();
}
