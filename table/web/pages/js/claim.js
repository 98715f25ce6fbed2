// "That's me": a person on a new device waits at the door until they are let back in.

import { h } from "./dom.js";
import { ask } from "./link.js";
import { toast } from "./overlays.js";
import { waitingPanel } from "./petitions.js";
import { visits } from "./visits.js";

const POLL_MS = 700;
const keyOf = (code) => `johnville-claim:${code}`;

// It outlasts the page, since a claim that is granted meanwhile shuts the old device out.
export const openClaim = (code) => JSON.parse(localStorage.getItem(keyOf(code)));

export async function claim(code, { id, name }) {
  const { token } = await ask(`/${code}/claims`, { person: id });
  localStorage.setItem(keyOf(code), JSON.stringify({ token, name }));
}

// `onEnd` is called once the claim is granted, withdrawn or has lapsed.
export function claimPanel(code, onEnd) {
  const { token, name } = openClaim(code);
  let isOver = false;

  async function follow(step) {
    const { is_granted: isGranted, petition } = await ask(`/${code}/claim`, step, token);
    if (petition || isOver) return petition && waiting.show(petition);
    isOver = true;
    if (isGranted) visits.begin(code, token);
    else if (!step.withdraws) toast("The request has lapsed, or the room has moved on. Ask again.");
    localStorage.removeItem(keyOf(code));
    onEnd();
  }

  async function poll() {
    await follow({}).catch(() => {});
    if (!isOver) setTimeout(poll, POLL_MS);
  }

  const take = (step) => follow(step).catch((error) => toast(error.message));
  const waiting = waitingPanel((pin) => take({ pin }), () => take({ withdraws: true }));
  poll();
  return h("section.panel.stack", {}, h("h2", {}, `Getting back in as ${name}`), waiting);
}
