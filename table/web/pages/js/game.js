// A game in progress, for a player, the GM, or the shared screen.

import { cardSummary, offerList, scenePanel, seatCards, seatStrip } from "./board.js";
import { gmConsole } from "./console.js";
import { LONGEST, button, form, input, picker, submit, toggle } from "./controls.js";
import { coverAgain, coverButton, isCovered, resetCover, watchCover } from "./cover.js";
import { h, region } from "./dom.js";
import { guideButton, roomGuide } from "./guide.js";
import { dialog } from "./overlays.js";
import { pastGamesButton } from "./past.js";
import { invitationCard, peopleInPlay } from "./people.js";
import { facts, listed } from "./pieces.js";
import { promptPanel } from "./prompts.js";
import { recapLink, reveal } from "./reveal.js";
import { storyPane } from "./story.js";

// A phone has room for one at a time. A wide screen shows them all.
const TABS = [
  ["table", "Table"],
  ["story", "Story"],
  ["sheets", "Sheets"],
];

export function gameScreen(table) {
  const send = (...message) => (coverAgain(), table.send(...message));
  let latest, deadline, questions, move;
  const gm = gmConsole(table, ({ do: name, ...fields }) =>
    send(name, { turn: latest.room.play.turn, ...fields }),
  );

  const title = region("h1", (text) => text);
  const people = region("", (...data) => peopleInPlay(send, ...data));
  const aloud = toggle(["Speak", h("span.long", {}, " bots' lines")], "small");
  const past = pastGamesButton(table.code);
  const openMenu = () =>
    dialog("This room", () => [people, past, invitationCard(table, latest.you?.is_host), table.membership]);
  const menu = button([h("span.long", {}, `${table.code} `), "☰"], openMenu, "small", {
    "aria-label": `Room ${table.code}`,
  });
  const guide = guideButton(() => roomGuide(table.code, latest.you), "small");
  const showTab = (tab) => tabs.pick((element.dataset.tab = tab));
  const tabs = picker("View", TABS, "table", "segments.tabs", showTab);
  const [tableTab, , sheetsTab] = tabs.children;
  const yourMove = button("Back to your move", () => showTab("table"), "primary.your-move");

  const scene = region("section.scene", scenePanel, {
    "aria-label": "The scene",
    onclick: () => scene.classList.toggle("is-whole"),
  });
  const strip = region("ul.strip", seatStrip, { "aria-label": "Seats" });
  const cards = region("ul.cards", seatCards, { "aria-label": "Sheets" });
  const offers = region("section.offers", offerList);
  const story = storyPane();
  const ending = region("section.reveal.fits", (...data) => data[0] && reveal(...data));
  const next = button("Next game", () => table.send("next_game"), "primary");
  const after = h(".row.after", {}, recapLink(`/api/rooms/${table.code}`), next);

  const summary = region("summary", cardSummary);
  const secrets = region("", (card) => card && facts(card.facts));
  const own = h("details.own", { open: true }, summary, secrets);
  const status = region("p.status", (text) => text, { role: "status" });
  const clock = h("p.clock", { role: "timer" });
  const prompts = region(
    "",
    (turn, asked, names) => asked.length > 0 && promptPanel(send, turn, asked, names),
  );
  const controls = region("", (panel) => panel && gm.panel(panel));
  const footer = region(".row.footer", (panel) => panel && gm.footer(panel));
  const comeBack = () => send("step_away", { person: latest.you.id, away: false });
  const back = button("Take my seat back", comeBack, "primary");
  const heckle = heckleForm(send);
  const invitation = invitationCard(table, false);
  const dock = h(
    "section.dock",
    { "aria-label": "Your moves" },
    own,
    status,
    clock,
    prompts,
    controls,
    back,
    heckle,
    after,
    footer,
  );
  function hintAtMore() {
    const bottomOf = (box) => box.getBoundingClientRect().bottom;
    const edge = Math.min(bottomOf(side), innerHeight) + 12;
    side.classList.toggle("has-more", [prompts, controls].some((box) => bottomOf(box) > edge));
  }
  const side = h(".side.fits", { onscroll: hintAtMore }, dock, offers, invitation);

  const element = h(
    "main.game",
    { "data-tab": "table", onscroll: hintAtMore },
    h("header.bar", {}, title, tabs, coverButton(), aloud, guide, menu),
    scene,
    strip,
    h(".sheets.fits", { tabindex: 0 }, cards),
    side,
    story,
    ending,
    yourMove,
  );

  function tick() {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.textContent = deadline ? `${left} s left to bid` : "";
  }
  const ticking = setInterval(() => (element.isConnected ? tick() : clearInterval(ticking)), 250);

  function showSheets() {
    const { room, you } = latest;
    const { board, names, deciding } = room.play;
    const sheets =
      (!isCovered() && you?.cards) ||
      board.cards.map((card, seat) => withOwnFigure(card, seat === you?.seat && you.card));
    const sitters = room.seats.map((person, seat) => inCharacter(person, names[seat]));
    strip.show(sitters, sheets, board.active, deciding);
    cards.show(sitters, sheets, board.active, deciding);
  }
  watchCover(showSheets);

  function update(state) {
    const { room, you } = (latest = state);
    const { board, names, outcome, turn } = room.play;
    const [me, asked, isOver] = [room.seats[you?.seat], you?.prompts ?? [], Boolean(outcome)];
    const isRuling = you?.console?.title;
    const cue = !me?.away && you?.cue;
    const isOneScreen = room.way === "paper" && Boolean(you?.is_host) && !isOver;

    // A question for a player may bring that player to the screen.
    const asking = JSON.stringify([isOneScreen, asked]);
    if (asking !== questions) resetCover(isOneScreen, asked[0]?.kind === "word");
    questions = asking;
    const ownMove = (asked.length > 0 || isRuling) && turn;
    if (ownMove !== move) side.scrollTop = element.scrollTop = 0;
    move = ownMove;
    if (isOver !== element.classList.contains("over")) showTab("table");
    element.classList.toggle("over", isOver);
    [tableTab.textContent, sheetsTab.hidden] = [isOver ? "Reveal" : "Table", isOver];
    yourMove.hidden = isOver || !(asked.length > 0 || isRuling || cue);
    title.show(room.title);
    people.show(room.seats, room.spectators, you && { id: you.id, is_host: you.is_host });
    scene.show(board.scene, board.detail, board.tags);
    showSheets();
    const offered = asked.length > 0 && !room.play.deciding ? [] : (you?.offers ?? board.offers);
    offers.show(offered, you?.offers_title ?? "On offer");
    story.show(state, !you && aloud.isOn);
    ending.show(outcome, names, isOver && story.closing());
    [after.hidden, next.hidden, past.hidden] = [!isOver, !you?.is_host, room.past_games === 0];

    summary.show(you?.card);
    secrets.show(you?.card);
    status.show(!isOver && !isRuling && !asked.length && (cue || statusOf(room.play)));
    // A bright cue can be seen from across the table.
    status.classList.toggle("cue", Boolean(cue) && !you.is_cue_secret);
    prompts.show(turn, asked, room.way === "paper" && names);
    controls.show(you?.console && { ...withoutFooter(you.console), turn });
    footer.show(you?.console);
    own.hidden = !you?.card || isOver;
    back.hidden = !me?.away || isOver;
    heckle.hidden = !me || me.away || isOver || asked.length > 0 || Boolean(cue);
    aloud.hidden = Boolean(you) || !window.speechSynthesis;
    invitation.hidden = Boolean(you);
    deadline = state.seconds_left === null ? null : Date.now() + state.seconds_left * 1000;
    tick();
    requestAnimationFrame(hintAtMore);
  }

  return { element, update };
}

// A change to the footer alone must not redraw a form that is being filled in.
const withoutFooter = (panel) => ({
  ...panel,
  controls: panel.controls.filter((control) => control.place !== "footer"),
});

// A latecomer plays on under the name that the story already uses for the seat.
const inCharacter = (person, name) => ({
  ...person,
  name,
  player: person.name !== name && person.name,
});

// A Voice knows its own Willpower exactly, where the others know it within a range.
const withOwnFigure = (card, own) => (own ? { ...card, figure: own.figure } : card);

function statusOf({ board, deciding, names }) {
  const late = (deciding ?? []).map((seat) => names[seat]);
  return late.length > 0 ? `${board.status}. Waiting for ${listed(late)}…` : board.status;
}

function heckleForm(send) {
  const text = input("heckle", LONGEST.speech, {
    required: true,
    placeholder: "Heckle…",
    "aria-label": "Heckle",
  });
  const say = async () => (await send("heckle", { text: text.value })) && (text.value = "");
  return form("inline", say, text, submit("Say it", ""));
}
