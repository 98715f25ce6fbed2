// With one screen, the players see it too. Its secrets stay covered until the GM asks.

import { button } from "./controls.js";
import { h } from "./dom.js";

const state = document.body.dataset;
let onChange;

export const isCovered = () => state.secrets === "covered" || state.secrets === "locked";

function set(secrets) {
  if (secrets === state.secrets) return;
  state.secrets = secrets;
  for (const each of document.querySelectorAll(".uncover")) showState(each);
  onChange?.();
}

const showState = (element) => element.setAttribute("aria-pressed", state.secrets === "shown");

export const watchCover = (listener) => (onChange = listener);

// A player who is picking a secret holds the device, and gets no button.
export const resetCover = (isOneScreen, isHandedOver) =>
  set(!isOneScreen ? "private" : isHandedOver ? "locked" : "covered");

export const coverAgain = () => state.secrets === "shown" && set("covered");
document.addEventListener("visibilitychange", coverAgain);

// Style sheets do the covering, so that a half-made ruling survives it.
export const secret = (...content) => h("span.coverable", {}, h("span", {}, content));

export function coverButton() {
  const flip = () => set(isCovered() ? "shown" : "covered");
  const element = button("Secrets", flip, "small.uncover");
  showState(element);
  return element;
}
