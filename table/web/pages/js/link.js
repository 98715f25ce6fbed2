// The connection to a room. It notices silence, comes back by itself, and sends again what was
// not acknowledged.

import { notify, toast } from "./overlays.js";
import { shieldAgain } from "./taps.js";
import { visits } from "./visits.js";

const REFUSED = 4000;
const UNKNOWN_TOKEN = 4001;

// The server says something every 2 seconds, if only a beat.
const LATE_MS = 3000;
const DEAD_MS = 6000;
const SLOW_REPLY_MS = 1500;
const RETRY_MS = 1000;

export const ask = (path, ...rest) => fetchJson(`/api/rooms${path}`, ...rest);

export async function fetchJson(url, body, token) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const headers = token ? { "X-Seat-Token": token } : {};
  const signal = AbortSignal.timeout(60_000);
  // A proxy answers for a server that is down, with a page of its own. One that is stopping says 503.
  const answer = await fetch(url, { ...options, headers, signal })
    .then((response) => response.status !== 503 && response.json())
    .catch(() => null);
  if (!answer) throw new Error("The server does not answer. Is it running, and within reach?");
  const details = { isRefusal: true, isNoRoom: answer.is_no_room };
  if (answer.error) throw Object.assign(new Error(answer.error), details);
  return answer;
}

// Returns `send`, which resolves to whether the server took the command.
export function connect(code, token, onUpdate, onEnd) {
  const pending = new Map();
  let [socket, heardAt, trouble, isLost, retry] = [null, 0, null, false, null];

  function open() {
    drop();
    heardAt = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${code}/live`);
    socket.onopen = () => {
      socket.send(JSON.stringify({ token, beats: true }));
      for (const { text } of pending.values()) socket.send(text);
    };
    socket.onmessage = (event) => hear(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (event.code === REFUSED || event.code === UNKNOWN_TOKEN) return end(event);
      drop();
      [isLost, retry] = [true, setTimeout(open, RETRY_MS)];
      showState();
    };
  }

  // A silent socket may take minutes to close, so nothing waits for that.
  function drop() {
    clearTimeout(retry);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function hear(update) {
    heardAt = Date.now();
    if (!update.room) return;
    [trouble, isLost] = [update.trouble, false];
    onUpdate(update);
    for (const { id, error } of update.replies) {
      if (error) toast(error);
      pending.get(id)?.resolve(!error);
      pending.delete(id);
      shieldAgain();
    }
    showState();
  }

  function end({ code: cause, reason }) {
    drop();
    clearInterval(watching);
    listening.abort();
    // Another tab may hold a newer token by now.
    if (cause === UNKNOWN_TOKEN && visits.token(code) === token) visits.forget(code);
    notify(false);
    document.body.ariaBusy = false;
    onEnd(reason);
  }

  const waited = () => Date.now() - ([...pending.values()][0]?.sentAt ?? Date.now());

  function showState() {
    const slow = waited() > SLOW_REPLY_MS && "Waiting for the server… Your move is kept.";
    notify(isLost ? "Reconnecting… Your moves are kept." : trouble || slow);
    document.body.ariaBusy = pending.size > 0;
  }

  function reopenIfSilentFor(milliseconds) {
    if (Date.now() - heardAt >= milliseconds) ((isLost = true), open());
    showState();
  }

  const isImpatient = () => !isLost && waited() > SLOW_REPLY_MS;
  const watching = setInterval(() => reopenIfSilentFor(isImpatient() ? LATE_MS : DEAD_MS), 250);
  const listening = new AbortController();
  const { signal } = listening;
  const wake = () => document.hidden || reopenIfSilentFor(socket ? LATE_MS : 0);
  document.addEventListener("visibilitychange", wake, { signal });
  addEventListener("online", () => reopenIfSilentFor(0), { signal });

  open();
  return (name, fields = {}) => {
    const [what, last] = [JSON.stringify([name, fields]), [...pending.values()].at(-1)];
    // A tap that is repeated because nothing seemed to happen.
    if (last?.what === what) return last.promise;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const message = { what, text: JSON.stringify({ id, do: name, ...fields }), sentAt: Date.now() };
    message.promise = new Promise((resolve) => (message.resolve = resolve));
    pending.set(id, message);
    showState();
    if (socket?.readyState === WebSocket.OPEN) socket.send(message.text);
    return message.promise;
  };
}
