// A sheet that is being typed. The host is told before starting, and if the game starts all the
// same, the form waits as it was for the next lobby.

import { INTERRUPTED, showDialog, toast } from "./overlays.js";

let kept = null;

// `open` makes the form's dialog, unless one was kept.
export function writeOwnSheet(send, open) {
  const element = kept ? showDialog(kept) : open();
  let isTouched = Boolean(kept);
  kept = null;
  send("writing", { is_open: true });
  element.addEventListener("input", () => (isTouched = true));

  function closed() {
    send("writing", { is_open: false });
    if (!isTouched || element.returnValue !== INTERRUPTED) return;
    kept = element;
    toast("The game has begun. What you typed is kept for the next one.");
  }
  element.addEventListener("close", closed, { once: true });
}
