// Before a game: who sits where, their sheets, and the host's settings.

import { LONGEST, button, field, form, input, submit } from "./controls.js";
import { h, region } from "./dom.js";
import { writeOwnSheet } from "./drafts.js";
import { guideButton, roomGuide } from "./guide.js";
import { confirmFirst } from "./overlays.js";
import { pastGamesButton } from "./past.js";
import { difficultyMenu, invitationCard, personRow, removeButton } from "./people.js";
import { listed } from "./pieces.js";
import { guestsRules, houseRules, mainSettings, settingsPanel } from "./settings.js";
import { reviewSheet, sheetFacts, writeSheet } from "./sheet.js";

export function lobbyScreen(table) {
  const { send } = table;
  let reader;
  const past = pastGamesButton(table.code, "small");
  const guide = guideButton(() => roomGuide(table.code, reader), "small");
  const links = h(".lobby-links", {}, guide, past);
  const heading = region("header.lobby-title", (title, runner, intro) => [
    h("p.eyebrow", {}, runner),
    h("h1", {}, title),
    h("p.intro", {}, intro),
    links,
  ]);
  const invitation = region("", (isHost) => invitationCard(table, isHost));
  const offer = region("", (...data) => chairOffer(send, ...data));
  const sheet = region("", (...data) => ownSheet(send, ...data));
  const readers = region("p.fault", (names) => names?.length > 0 && readersNote(names));
  const seats = region("", (...data) => seatList(send, ...data));
  const adding = playerForm(send);
  const main = region(".grid", (...data) => mainSettings(send, ...data));
  const rules = region(".grid", (...data) => houseRules(send, ...data));
  const settings = settingsPanel(main, rules);
  const rulesToRead = region("section.panel.stack", guestsRules);
  const start = region("footer.start", (...data) => startBar(send, ...data));
  const element = h(
    "main.lobby",
    {},
    heading,
    h(".stack", {}, offer, sheet, readers, invitation, settings, rulesToRead),
    h("section.panel.stack", {}, seats, adding, table.membership),
    start,
  );

  let isFresh = true;

  function update({ room, you, writers }) {
    // A form that was open before the page was reloaded is open no more.
    if (isFresh && writers.includes(you?.id)) send("writing", { is_open: false });
    isFresh = false;
    const { lobby } = room;
    const isHost = Boolean(you?.is_host);
    const runner = room.way === "auto" ? `No ${room.gm}` : `${room.gm}: ${room.host?.name}`;
    const offered = room.seats.filter((person) => lobby.chair_offers.includes(person.id));
    const me = room.seats[you?.seat];
    element.dataset.way = room.way;
    heading.show(room.title, runner, lobby.intro);
    invitation.show(isHost);
    offer.show(offered, you, room.gm);
    sheet.show(me, you?.sheets[you.id], lobby.suggestions);
    readers.show(lobby.suggestions && you?.sheet_read_by);
    seats.show(room.seats, room.spectators, you, lobby.suggestions);
    const taken = [room.host, ...room.seats, ...room.spectators].map((x) => x?.name.toLowerCase());
    const bot = lobby.bots.find((name) => !taken.includes(name.toLowerCase()));
    const hasRoom = room.seats.length < lobby.seats[1];
    adding.hidden = !(isHost && hasRoom && room.way === "paper");
    [settings.hidden, rulesToRead.hidden] = [!isHost, isHost];
    rulesToRead.show(lobby.settings, lobby.house_rules);
    [reader, past.hidden] = [you, room.past_games === 0];
    main.show({ settings: lobby.settings, scenarios: lobby.scenarios }, room.way, lobby.lengths);
    rules.show(lobby.settings, lobby.house_rules);
    const unwritten = room.seats.filter(
      (x) => lobby.suggestions && x.kind !== "bot" && !x.has_sheet,
    );
    const short = lobby.seats[0] - room.seats.length;
    start.show(
      isHost,
      room.host?.name,
      short,
      unwritten.map((x) => x.name),
      hasRoom && bot,
      room.seats.filter((x) => writers.includes(x.id)).map((x) => x.name),
    );
  }

  return { element, update };
}

const readersNote = (names) =>
  `${listed(names)} could read your sheet as GM, and will now play. You may want to change it.`;

function chairOffer(send, offered, you, gm) {
  return offered.map((person) => {
    const isMine = person.kind === "paper" ? you?.is_host : person.id === you?.id;
    const answer = (accept) => () => send("take_chair", { person: person.id, accept });
    const detail = `${person.name} runs the room and the next game, and the ${gm} takes a seat.`;
    const askFirst = () =>
      confirmFirst(`Take the ${gm}'s chair?`, detail, "Take it", answer(true), "primary");
    const choices = [
      button("No, play on", answer(false)),
      button("Take the chair", askFirst, "primary"),
    ];
    return h(
      "section.panel.stack.offer",
      {},
      h("h2", {}, `${person.name} is offered the ${gm}'s chair`),
      h("p.hint", {}, "The best human of the last game may run the next."),
      isMine && h(".row", {}, choices),
    );
  });
}

function ownSheet(send, me, sheet, suggestions) {
  if (!me || !suggestions) return null;
  const write = () => writeOwnSheet(send, () => writeSheet(send, me, sheet, suggestions));
  return h(
    "section.panel.stack.secret",
    {},
    h("h2", {}, "Your secret sheet"),
    sheet ? sheetFacts(sheet, suggestions) : h("p.hint", {}, "Only you and the GM will see it."),
    button(sheet ? "Change my sheet" : "Write my sheet", write, me.has_sheet ? "" : "primary"),
  );
}

function seatList(send, seats, spectators, you, suggestions) {
  const loss = "They lose their place, and any sheet that they have written.";
  const remove = (x) => you?.is_host && x.id !== you.id && removeButton(send, x, loss);

  function row(person, seat) {
    const isBot = person.kind === "bot";
    const sheet = you?.sheets[person.id];
    const unready = sheet?.is_sent_back ? "sheet sent back" : "no sheet yet";
    const note = isBot ? person.blurb : suggestions && (person.has_sheet ? "sheet ready" : unready);
    const write = () => writeSheet(send, person, sheet, suggestions);
    const review = () => reviewSheet(send, person, sheet, suggestions);
    const sheetButton = (open) => button("Sheet", open, "small", { "aria-label": `${person.name}'s sheet` });
    const warning = `Only ${person.name} and the GM should be looking.`;
    const reopen = () => confirmFirst(`Show ${person.name}'s sheet?`, warning, "Show it", write);
    const controls = you?.is_host && [
      isBot && difficultyMenu(send, person),
      suggestions && person.kind === "paper" && sheetButton(person.has_sheet ? reopen : write),
      suggestions && person.kind === "phone" && person.has_sheet && sheetButton(review),
    ];
    return personRow(person, seat, you, note, controls, remove(person));
  }

  const watchers = spectators.map((x) => personRow(x, "none", you, "watching", remove(x)));
  return [
    h("h2", {}, `At the table (${seats.length})`),
    seats.length === 0 && h("p.hint", {}, "Nobody yet."),
    h("ul.people", {}, seats.map(row), watchers),
  ];
}

function playerForm(send) {
  const name = input("player", LONGEST.nickname, { required: true });
  const add = async () => (await send("add_player", { name: name.value })) && (name.value = "");
  return form("inline", add, field("A player's name", name), submit("Add player", ""));
}

function startBar(send, isHost, host, short, unwritten, bot, writers) {
  if (!isHost) return h("p.hint", {}, `Waiting for ${host} to start…`);
  async function start(anyway) {
    begin.disabled = true;
    // The very first game on a machine waits for the engine to be compiled.
    begin.textContent = "Shuffling…";
    await send("start", { anyway });
    begin.disabled = false;
    begin.textContent = "Start the game";
  }
  const writing =
    writers.length > 0 && `${listed(writers)} ${writers.length > 1 ? "are" : "is"} still writing.`;
  const loss = "If you start now, what is being typed must wait for the next game.";
  const askFirst = () => confirmFirst(writing, loss, "Start anyway", () => start(true));
  const dealt = unwritten.length > 0 && `A sheet will be dealt to ${listed(unwritten)}.`;
  const note = short > 0 ? `Fill ${short} more ${short > 1 ? "seats" : "seat"} to start.` : writing || dealt;
  const addBot = button("+ Add a bot", () => send("add_bot", { name: bot }), "", {
    disabled: !bot,
  });
  const begin = button("Start the game", writing ? askFirst : () => start(false), "primary", {
    disabled: short > 0,
  });
  return [note && h("p.hint", {}, note), h(".row", {}, addBot, begin)];
}
