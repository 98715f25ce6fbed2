// The invitation, and the list of who is here, with what the host may do about each.

import { button, select } from "./controls.js";
import { h } from "./dom.js";
import { confirmFirst } from "./overlays.js";
import { avatar } from "./pieces.js";

const DIFFICULTIES = [
  ["novice", "Novice"],
  ["regular", "Regular"],
  ["champion", "Champion"],
];
const MODEL = ["model", "Language model"];

export function invitationCard({ code, invitation }, isHost) {
  const local = "Only this machine can join. For phones, run johnville serve --lan.";
  return h(
    "section.panel.invitation",
    { "aria-label": "Invitation" },
    h("img", { src: `/api/rooms/${code}/qr.svg`, alt: `QR code of ${invitation.address}` }),
    h(
      "",
      {},
      h("p.eyebrow", {}, "Scan to join"),
      h("p.code", {}, code),
      h("p.address", {}, invitation.address.replace("http://", "")),
      isHost && h("a", { href: `/r/${code}/screen`, target: "_blank" }, "Open the shared screen"),
    ),
    isHost && !invitation.is_shared && h("p.hint", {}, local),
  );
}

export function stateOf(person) {
  if (person.away) return "a bot is playing";
  if (person.kind === "bot") return person.uses_model ? "language model" : "bot";
  if (person.player) return `played by ${person.player}`;
  return person.kind === "phone" && !person.online ? "offline" : "";
}

export function personRow(person, seat, you, note, ...controls) {
  const name = h("strong", {}, person.name, person.id === you?.id && h("em", {}, " (you)"));
  const about = [stateOf(person), note, person.shares && "shares moves"]
    .filter(Boolean)
    .join(" · ");
  const words = h("span.who", {}, name, about && h("small", {}, about));
  return h("li.person", {}, avatar(person.name, seat), words, controls);
}

// Only a server that was started with a language model sends `uses_model`.
export function difficultyMenu(send, person) {
  const options = "uses_model" in person ? [...DIFFICULTIES, MODEL] : DIFFICULTIES;
  const current = person.uses_model ? MODEL[0] : person.difficulty;
  return select(`${person.name}'s difficulty`, options, current, (difficulty) =>
    difficulty === MODEL[0]
      ? send("use_model", { person: person.id })
      : send("set_difficulty", { person: person.id, difficulty }),
  );
}

export function shareButton(send, person, you) {
  if (!(person.kind === "paper" ? you?.is_host : person.id === you?.id)) return null;
  const share = () => send("share", { person: person.id, agrees: !person.shares });
  return button("Share", share, "small", {
    "aria-label": `Share moves of ${person.name}`,
    "aria-pressed": String(person.shares),
    title: "If all players share, the game's moves may be exported to train agents.",
  });
}

export function removeButton(send, person, consequence) {
  const kick = () => send("kick", { person: person.id });
  const ask = () => confirmFirst(`Remove ${person.name}?`, consequence, "Remove", kick);
  return button("×", consequence ? ask : kick, "quiet", { "aria-label": `Remove ${person.name}` });
}

export function peopleInPlay(send, seats, spectators, you) {
  const isHost = you?.is_host;

  function controlsFor(person) {
    if (person.kind === "bot") return isHost && difficultyMenu(send, person);
    const isYou = person.id === you?.id;
    const label = person.away ? "Give it back" : "Let a bot play";
    const swap = () => send("step_away", { person: person.id, away: !person.away });
    return [
      shareButton(send, person, you),
      (isHost || isYou) && button(isYou && person.away ? "Take it back" : label, swap, "small"),
      isHost && !isYou && removeButton(send, person, "A bot keeps the seat and its sheet."),
    ];
  }

  function seatMenu(person) {
    const open = seats.flatMap((x, seat) => (x.voice ? [[seat, `${x.name}'s seat`]] : []));
    const give = (seat) => send("give_seat", { person: person.id, seat });
    const options = [[null, "Give a seat…"], ...open];
    return open.length > 0 && select(`Give ${person.name} a seat`, options, null, give);
  }

  return h(
    "ul.people",
    {},
    seats.map((person, seat) => personRow(person, seat, you, "", controlsFor(person))),
    spectators.map((person) =>
      personRow(
        person,
        "none",
        you,
        "watching",
        isHost && [seatMenu(person), removeButton(send, person)],
      ),
    ),
  );
}
