// The connection to a room. It comes back by itself, and sends again what was not acknowledged.

import { notify, toast } from "./overlays.js";

const REFUSED = 4000;
const UNKNOWN_TOKEN = 4001;

export const tokens = {
  get: (code) => localStorage.getItem(`johnville:${code}`),
  set: (code, token) => localStorage.setItem(`johnville:${code}`, token),
  drop: (code) => localStorage.removeItem(`johnville:${code}`),
};

export async function ask(path, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`/api/rooms${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is it running, and on this network?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Returns `send`, which resolves to whether the server took the command.
export function connect(code, token, onUpdate, onEnd) {
  const pending = new Map();
  let socket;

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/rooms/${code}/live`);
    socket.onopen = () => {
      socket.send(JSON.stringify({ token }));
      for (const { text } of pending.values()) socket.send(text);
    };
    socket.onmessage = (event) => {
      const update = JSON.parse(event.data);
      notify(update.trouble);
      onUpdate(update);
      for (const { id, error } of update.replies) {
        if (error) toast(error);
        pending.get(id)?.resolve(!error);
        pending.delete(id);
      }
      document.body.setAttribute("aria-busy", pending.size > 0);
    };
    socket.onclose = (event) => {
      const isFinal = event.code === REFUSED || event.code === UNKNOWN_TOKEN;
      if (event.code === UNKNOWN_TOKEN) tokens.drop(code);
      notify(!isFinal && "Reconnecting… Your moves are kept.");
      if (isFinal) onEnd(event.reason);
      else setTimeout(open, 1000);
    };
  }

  open();
  return (name, fields = {}) =>
    new Promise((resolve) => {
      const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
      const text = JSON.stringify({ id, do: name, ...fields });
      pending.set(id, { text, resolve });
      document.body.setAttribute("aria-busy", true);
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
    });
}
