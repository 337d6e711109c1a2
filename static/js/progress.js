// A long import: show how far it is, and move on when it is over.

import { morph, parsed } from "./dom.js";

async function look() {
  // A dropped connection is no reason to leave the page, which is the only way to the import.
  const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
  const fresh = answer && parsed(await answer.text().catch(() => "")).querySelector("#progress");
  document.getElementById("no-answer").hidden = Boolean(fresh);
  if (fresh) morph(document.getElementById("progress"), fresh);
  else if (answer && answer.status !== 200 && answer.status < 502) return location.reload();
  setTimeout(look, 1000);
}

setTimeout(look, 1000);
