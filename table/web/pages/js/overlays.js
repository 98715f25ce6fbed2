// What shows above the page: dialogs, notices and toasts.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

// `draw` is given a function that closes the dialog.
export function dialog(title, draw) {
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() });
  const close = () => element.close();
  const dismiss = button("×", close, "quiet", { "aria-label": "Close" });
  fill(element, h("header", {}, h("h2", {}, title), dismiss), draw(close));
  return showDialog(element);
}

export function showDialog(element) {
  element.returnValue = "";
  document.body.append(element);
  element.showModal();
  return element;
}

// The `returnValue` of a dialog that the page closed, and not its user.
export const INTERRUPTED = "interrupted";

export const closeDialogs = () =>
  document.querySelectorAll("dialog").forEach((x) => x.close(INTERRUPTED));

export function confirmFirst(question, detail, yes, action, look = "danger") {
  dialog(question, (close) => [
    h("p.hint", {}, detail),
    h(
      ".row",
      {},
      button("Not yet", close),
      button(yes, () => (close(), action()), look),
    ),
  ]);
}

// A notice stays until it is replaced, or cleared with a false value.
export function notify(text) {
  const element = document.getElementById("notice");
  if (element.textContent === (text || "")) return;
  element.textContent = text || "";
  element.hidePopover?.();
  if (text) element.showPopover?.();
}

let toastTimer;
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  // As a popover it shows above an open dialog.
  element.showPopover?.();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    element.hidePopover?.();
    element.textContent = "";
  }, 4000);
}
