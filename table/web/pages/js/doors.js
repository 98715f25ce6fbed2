// The screens before a room: opening one, and joining one.

import { claim, claimPanel } from "./claim.js";
import { LONGEST, button, field, form, input, picker, submit } from "./controls.js";
import { fill, h, region } from "./dom.js";
import { guideButton, roomGuide } from "./guide.js";
import { ask } from "./link.js";
import { leaveRoom } from "./membership.js";
import { confirmFirst, toast } from "./overlays.js";
import { described } from "./pieces.js";
import { visits } from "./visits.js";

export const GAMES = [
  ["john", "Everyone is John", "Rival Voices bid for one hapless man."],
  ["internville", "Internville", "Would-be heroes fail their way to level one."],
];
export const WAYS = [
  ["phones", "I run it, players use phones", "You narrate aloud and rule with taps.", "GM and phones"],
  ["paper", "I run it, on this one screen", "Paper and real dice. You type them in.", "One screen"],
  ["auto", "No GM: I play too", "The computer runs the game.", "No GM"],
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

// A code by itself, or in an address that has been pasted, perhaps with words or marks around it.
export function codeIn(text) {
  const plain = text.replace(/%([0-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const found = plain.match(/.*\/r\/\W*([a-z0-9]+)/is) ?? plain.replace(/[\s-]/g, "").match(/^\W*([a-z0-9]+)\W*$/i);
  return found?.[1].toUpperCase();
}

// It never settles, so that the form that asked stays deaf while the next page loads.
const goTo = (code) => new Promise(() => location.assign(`/r/${code}`));

async function enter(path, body) {
  const { code, token } = await ask(path, body);
  visits.begin(code, token);
  localStorage.setItem("johnville:name", body.name);
  return goTo(code);
}

const complain = (error) => toast(error.message);

function codeForm(problem) {
  const box = input("code", null, { required: true, autocapitalize: "characters" });
  const fault = h("p.fault", { role: "alert" }, problem);
  async function find() {
    const code = codeIn(box.value);
    if (!code) throw new Error("A room's code has five letters. Its address will do too.");
    await ask(`/${code}`, null, visits.token(code));
    return goTo(code);
  }
  return form(
    "panel.stack",
    () => find().catch((error) => fill(fault, error.message)),
    h(".inline", {}, field("Got a room code?", box), submit("Find the room", "")),
    fault,
  );
}

function roomList() {
  const detail = "Any seat of yours goes to a bot. A room that you run waits for a new host.";
  const row = ({ code, title, name }) =>
    h(
      "li.person",
      {},
      h("a.who", { href: `/r/${code}` }, h("strong", {}, code), title && h("small", {}, `${title}, as ${name}`)),
      button("Leave", () => leaveRoom(code, detail, () => element.show(visits.all())), "small", {
        "aria-label": `Leave room ${code}`,
      }),
    );
  const element = region(
    "section.panel.rooms",
    (rooms) => rooms.length > 0 && [h("h2", {}, "Your rooms"), h("ul", {}, rooms.map(row))],
  );
  element.show(visits.all());
  return element;
}

export function frontDoor(problem) {
  const options = (list) => list.map(([value, title, text]) => [value, described(title, text)]);
  const game = picker("Game", options(GAMES), "john", "tiles.pair");
  const way = picker("Way to play", options(WAYS), "phones", "tiles");
  const name = nameInput();
  return h(
    "main.door",
    {},
    brand("Game night, with bots in the empty seats."),
    codeForm(problem),
    roomList(),
    form(
      "panel.stack",
      () => enter("", { game: game.value, way: way.value, name: name.value }).catch(complain),
      h("h2", {}, "Host a game"),
      game,
      way,
      field("Your name", name),
      h(".row", {}, guideButton(() => [`/api/guides/${game.value}`, "player"]), submit("Open a room")),
    ),
  );
}

// `onClaim` is called once a claim to a name has been made.
export function roomDoor(code, invitation, onClaim) {
  const name = nameInput();
  const note = "No seat is open just now. You can watch, and the host can give you a bot's.";
  const thatsMe = (person) => {
    const detail = "You keep that name and its seat, once the room has agreed that it is you.";
    const go = () => claim(code, person).then(onClaim, complain);
    confirmFirst(`Are you ${person.name}, on a new device?`, detail, "That's me", go, "primary");
  };
  async function join() {
    const isSame = (x) => x.name.toLowerCase() === name.value.trim().toLowerCase();
    const namesake = (await ask(`/${code}`)).people.find(isSame);
    return namesake ? thatsMe(namesake) : enter(`/${code}/people`, { name: name.value });
  }
  return h(
    "main.door",
    {},
    brand(`You are invited to ${invitation.title}.`),
    form(
      "panel.stack",
      () => join().catch(complain),
      h("h2", {}, `Room ${code}`),
      !invitation.has_seats && h("p.hint", {}, note),
      field("Your name", name),
      h(".row", {}, h("a.button", { href: `/r/${code}/screen` }, "Just watch"), submit("Join")),
      guideButton(() => roomGuide(code), "small"),
    ),
    h(
      "section.panel.stack",
      {},
      h("p.hint", {}, "Already in this room, and on a new device? Tap your name."),
      h(
        ".chips",
        {},
        invitation.people.map((x) => button(x.name, () => thatsMe(x), "", { "aria-label": `That's me: ${x.name}` })),
      ),
    ),
  );
}

export const claimDoor = (code, onEnd) =>
  h("main.door", {}, brand(`Room ${code}`), claimPanel(code, onEnd));

export const shutDoor = (reason, code) =>
  h(
    "main.door",
    {},
    brand(reason),
    code && h("a.button", { href: `/r/${code}` }, `To the door of room ${code}`),
    h("a.button.primary", { href: "/" }, "Back to the start"),
  );
