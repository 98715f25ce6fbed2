// The screens before a room: opening one, and joining one.

import { LONGEST, field, form, input, picker, submit } from "./controls.js";
import { h } from "./dom.js";
import { ask } from "./link.js";
import { toast } from "./overlays.js";
import { described } from "./pieces.js";
import { visits } from "./visits.js";

export const GAMES = [
  ["john", "Everyone is John", "Rival Voices bid for one hapless man."],
  ["internville", "Internville", "Would-be heroes fail their way to level one."],
];
const WAYS = [
  ["phones", "I run it, players use phones", "You narrate aloud and rule with taps."],
  ["paper", "I run it, on this one screen", "Paper and real dice. You type them in."],
  ["auto", "No GM: I play too", "The computer runs the game."],
];

const brand = (line) =>
  h(
    "header.brand",
    {},
    h("img", { src: "/pages/icon.svg", alt: "" }),
    h("h1", {}, "Johnville"),
    h("p", {}, line),
  );

function nameInput() {
  const value = localStorage.getItem("johnville:name");
  return input("name", LONGEST.nickname, { required: true, value, autocomplete: "nickname" });
}

async function enter(path, body) {
  try {
    const { code, token } = await ask(path, body);
    visits.begin(code, token);
    localStorage.setItem("johnville:name", body.name);
    location.assign(`/r/${code}`);
  } catch (error) {
    toast(error.message);
  }
}

export function frontDoor() {
  const options = (list) => list.map(([value, ...words]) => [value, described(...words)]);
  const game = picker("Game", options(GAMES), "john", "tiles.pair");
  const way = picker("Way to play", options(WAYS), "phones", "tiles");
  const name = nameInput();
  const code = input("code", null, { required: true, autocapitalize: "characters" });
  return h(
    "main.door",
    {},
    brand("Game night, with bots in the empty seats."),
    form(
      "panel.stack",
      () => enter("", { game: game.value, way: way.value, name: name.value }),
      h("h2", {}, "Host a game"),
      game,
      way,
      field("Your name", name),
      submit("Open a room"),
    ),
    form(
      "panel.inline",
      () => location.assign(`/r/${encodeURIComponent(code.value.trim())}`),
      field("Got a room code?", code),
      submit("Find the room", ""),
    ),
  );
}

export function roomDoor(code, invitation) {
  const name = nameInput();
  const note = "No seat is open just now. You can watch, and the host can give you a bot's.";
  return h(
    "main.door",
    {},
    brand(`You are invited to ${invitation.title}.`),
    form(
      "panel.stack",
      () => enter(`/${code}/people`, { name: name.value }),
      h("h2", {}, `Room ${code}`),
      !invitation.has_seats && h("p.hint", {}, note),
      field("Your name", name),
      submit("Join"),
      h("a.button.quiet", { href: `/r/${code}/screen` }, "Just watch"),
    ),
  );
}

export const shutDoor = (reason) =>
  h("main.door", {}, brand(reason), h("a.button.primary", { href: "/" }, "Back to the start"));
