// Which screen to show: the front door, a room's door, its lobby, or its game.

import { alertBar } from "./alerts.js";
import { openClaim } from "./claim.js";
import { fill } from "./dom.js";
import { claimDoor, codeIn, frontDoor, roomDoor, shutDoor } from "./doors.js";
import { fitSoon } from "./fit.js";
import { gameScreen } from "./game.js";
import { ask, connect } from "./link.js";
import { lobbyScreen } from "./lobby.js";
import { membershipPanel } from "./membership.js";
import { closeDialogs } from "./overlays.js";
import { guardTaps } from "./taps.js";
import { visits } from "./visits.js";

const RETRY_MS = 3000;
const app = document.getElementById("app");

function sitDown(code, invitation, token) {
  let screen, drawn, wasHost;
  const send = connect(code, token, update, (reason) => shutOut(reason, code));
  const [alerts, membership] = [alertBar(send), membershipPanel(code, send)];
  const table = { code, invitation, send, membership: membership.element };

  function update(state) {
    const { room, you } = state;
    const draw = room.play ? gameScreen : lobbyScreen;
    // A dialog may hold the controls, or the secrets, of a role that has been given up.
    if (draw !== drawn || you?.is_host !== wasHost) closeDialogs();
    if (draw !== drawn) {
      screen = draw(table);
      fill(app, alerts.element, screen.element);
    }
    [drawn, wasHost] = [draw, you?.is_host];
    const me = you && [room.host, ...room.seats, ...room.spectators].find((x) => x.id === you.id);
    if (me) visits.note(code, room.title, me.name);
    document.title = `${room.title} · ${code}`;
    document.body.dataset.game = room.game;
    document.body.classList.toggle("shared", !you);
    for (const part of [screen, alerts, membership]) part.update(state);
    fitSoon();
  }
}

function shutOut(reason, code) {
  closeDialogs();
  fill(app, shutDoor(reason, code));
}

async function route() {
  if (location.pathname === "/") return fill(app, frontDoor());
  const code = codeIn(location.pathname);
  if (!code) return fill(app, frontDoor("There is nothing at that address."));
  const isScreen = /\/screen\W*$/i.test(location.pathname);
  history.replaceState(null, "", `/r/${code}${isScreen ? "/screen" : ""}`);
  const token = isScreen ? null : visits.token(code);
  const invitation = await ask(`/${code}`, null, token);
  if (isScreen || token) sitDown(code, invitation, token);
  else if (openClaim(code)) fill(app, claimDoor(code, start));
  else fill(app, roomDoor(code, invitation, start));
}

function start() {
  return route().catch((error) => {
    if (error.isRefusal) return fill(app, frontDoor(error.message));
    shutOut(error.message);
    setTimeout(start, RETRY_MS);
  });
}

// A page that Back has brought out of storage is stale, and its forms are spent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
guardTaps();
start();
