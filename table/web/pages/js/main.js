// Which screen to show: the front door, a room's door, its lobby, or its game.

import { fill } from "./dom.js";
import { frontDoor, roomDoor, shutDoor } from "./doors.js";
import { gameScreen } from "./game.js";
import { ask, connect } from "./link.js";
import { lobbyScreen } from "./lobby.js";
import { closeDialogs } from "./overlays.js";
import { guardTaps } from "./taps.js";
import { visits } from "./visits.js";

const app = document.getElementById("app");

function sitDown(code, invitation, token) {
  let screen, screenName;
  const table = { code, invitation, send: connect(code, token, update, leave, () => {}) };

  function update(state) {
    const name = state.room.play ? "game" : "lobby";
    if (name !== screenName) {
      closeDialogs();
      screenName = name;
      screen = (state.room.play ? gameScreen : lobbyScreen)(table);
      fill(app, screen.element);
    }
    document.title = `${state.room.title} · ${code}`;
    document.body.dataset.game = state.room.game;
    document.body.classList.toggle("shared", !state.you);
    screen.update(state);
  }
}

function leave(reason) {
  closeDialogs();
  fill(app, shutDoor(reason));
}

async function route() {
  const [, , typed, view] = location.pathname.split("/");
  if (!typed) return fill(app, frontDoor());
  const code = decodeURIComponent(typed).trim().toUpperCase();
  const invitation = await ask(`/${encodeURIComponent(code)}`);
  if (view === "screen") sitDown(code, invitation, null);
  else if (visits.token(code)) sitDown(code, invitation, visits.token(code));
  else fill(app, roomDoor(code, invitation));
}

guardTaps();
route().catch((error) => leave(error.message));
