// The line to the server.

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** crypto.randomUUID does not exist over plain http. */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}

const NO_CONNECTION = "No connection. Your taps are kept";

export class Line {
  /** Why the last request failed, or null. */
  trouble = null;
  /** Whether the link has stopped opening anything, so that asking again is pointless. */
  closed = false;

  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("offline", () => this.report(NO_CONNECTION));
  }

  report(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.onChange();
  }

  /** The server's answer, or null if there was none to use. */
  async ask(url, { body, seconds = 8, abort = new AbortController() } = {}) {
    const timer = setTimeout(() => abort.abort("late"), seconds * 1000);
    const headers = { "Content-Type": "application/json" };
    const sending = body && { method: "POST", headers, body: JSON.stringify(body) };
    try {
      const response = await fetch(url, { ...sending, cache: "no-store", signal: abort.signal });
      const answer = await response.json();
      this.closed = response.status === 404;
      this.report(response.ok ? null : answer.error.message);
      return response.ok ? answer : null;
    } catch {
      if (abort.signal.reason !== "let go") this.report(NO_CONNECTION);
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A value in localStorage. A browser that refuses it still works, until the page is reloaded. */
export class Kept {
  text = null;
  works = true;

  constructor(key) {
    this.key = `rummy:${key}`;
  }

  get stored() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return this.text;
    }
  }

  /** Whether another tab has written since. */
  get isStale() {
    return this.works && this.stored !== this.text;
  }

  read() {
    this.text = this.stored;
    return JSON.parse(this.text);
  }

  write(value) {
    const text = value && JSON.stringify(value);
    // An idle tab must not wipe what another tab of the same game is keeping.
    if (text === this.text) return;
    this.text = text;
    try {
      if (text) localStorage.setItem(this.key, text);
      else localStorage.removeItem(this.key);
    } catch {
      this.works = false;
    }
  }
}
