// A tap on something that was not there when the finger set out does nothing.
//
// Each screen is remembered for a moment after it changes, and a tap must fit all that are. A
// change that the last tap made is expected, so it only counts against a tap on the same spot.
// Markup helps in two ways: data-about says whose or which round's a control is, and data-adds
// marks a key that is meant to be tapped twice running.
{
  const MOMENT = 750;
  const FINGER = 28;
  const CONTROLS = "a, button, input, label, summary";
  const NAMING = ["data-do", "data-value", "href", "formaction", "name", "value"];

  let screen = [];
  let earlier = [];
  let landed = 0;
  let acting = false;

  const meaning = (control) =>
    JSON.stringify([
      control.closest("[data-about]")?.dataset.about,
      NAMING.map((name) => control.getAttribute(name)),
      control.matches("[data-do], [href]") || control.textContent,
    ]);

  function look() {
    const reachable = document.querySelector("dialog[open]") ?? document;
    screen = [...reachable.querySelectorAll(CONTROLS)].map((control) => ({
      what: meaning(control),
      box: control.getBoundingClientRect(),
    }));
  }

  // The browser moves a tap that just misses onto the control, so a box has a margin.
  const wasOn = (shown, { what, x, y }) =>
    shown.some(
      ({ what: there, box }) =>
        there === what &&
        box.width > 0 &&
        Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) < 8,
    );
  const isNear = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < FINGER;

  function forAMoment(isStray) {
    const now = performance.now();
    // A finger may still be resting on the glass, so nothing is forgotten straight away.
    earlier = earlier.filter(({ until }) => until > now - MOMENT);
    earlier.push({ isStray, until: now + MOMENT });
  }

  function act() {
    earlier = [];
    acting = true;
    setTimeout(() => {
      acting = false;
    });
  }

  /** A new page has nothing that was there before. A plain link elsewhere waits only a glance. */
  function arrive() {
    const [last, seen] = [lastSpot(), performance.now() + MOMENT / 3];
    forAMoment((tap) => !tap.onlyLeads || landed < seen || (last && isNear(tap, last)));
    look();
  }

  function lastSpot(spot) {
    try {
      if (spot) sessionStorage.tapped = JSON.stringify(spot);
      return JSON.parse(sessionStorage.tapped);
    } catch {
      return null;
    }
  }

  function judge(event) {
    const control = event.target.closest("label") ?? event.target.closest(CONTROLS);
    // A click from the keyboard, or one that a label hands on to its field.
    if (!event.detail || (acting && event.target.labels?.length)) return acting || act();
    if (!control) return;
    const { clientX: x, clientY: y } = event;
    const onlyLeads = control.matches("a:not([data-player], [data-open])");
    const tap = { what: meaning(control), x, y, onlyLeads, adds: "adds" in control.dataset };
    if (earlier.some(({ isStray, until }) => landed < until && isStray(tap))) {
      // A shake of the head, for the tap that was meant after all.
      const still = matchMedia("(prefers-reduced-motion)").matches;
      control.animate(
        still ? { opacity: [0.3, 1] } : { translate: ["-4px", "4px", "-4px", 0] },
        200,
      );
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    act();
    look();
    lastSpot({ x, y });
    const before = screen;
    forAMoment((next) =>
      next.what === tap.what ? !(tap.adds && next.adds) : isNear(next, tap) && !wasOn(before, next),
    );
  }

  const first = { capture: true };
  addEventListener("click", judge, first);
  addEventListener("keydown", act, first);
  addEventListener("scroll", look, first);
  addEventListener("resize", look);
  addEventListener("pageshow", (event) => event.persisted && arrive());
  addEventListener(
    "pointerdown",
    (event) => {
      landed = event.timeStamp;
    },
    first,
  );
  addEventListener("DOMContentLoaded", () => {
    arrive();
    new MutationObserver(() => {
      const before = screen;
      if (!acting) forAMoment((tap) => !wasOn(before, tap));
      look();
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  arrive();
}
