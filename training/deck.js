// Prints each card of the deck as SVG, in one JSON object. The package has only React components.

import * as deck from "@letele/playing-cards";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";

const drawn = Object.entries(deck).map(([name, card]) => [
  name,
  renderToStaticMarkup(createElement(card, { xmlnsXlink: "http://www.w3.org/1999/xlink" })),
]);
console.log(JSON.stringify(Object.fromEntries(drawn)));
