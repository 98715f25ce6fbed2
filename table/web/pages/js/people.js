// The invitation, and the list of who is here, with what the host may do about each.

import { button, field, input, select } from "./controls.js";
import { h } from "./dom.js";
import { confirmFirst, dialog } from "./overlays.js";
import { avatar } from "./pieces.js";

const DIFFICULTIES = [
  ["novice", "Novice"],
  ["regular", "Regular"],
  ["champion", "Champion"],
];
const MODEL = ["model", "Language model"];
const AGENT = "agent ";

// On plain HTTP, a browser offers neither its share sheet nor its clipboard.
async function sendLink(url) {
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  const box = input("link", null, { value: url, readonly: true, onfocus: () => box.select() });
  const copy = (close) => () => navigator.clipboard.writeText(url).then(close, () => box.focus());
  dialog("Invite a friend", (close) => [
    field("Send them this address", box),
    navigator.clipboard && h(".row", {}, button("Copy", copy(close), "primary")),
  ]);
  box.focus();
}

export function invitationCard({ code, invitation }, isHost) {
  const local = "Only this machine can join. For phones, run johnville serve --lan, or --public-url.";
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
      invitation.is_shared && button("Send the link", () => sendLink(invitation.address), "small"),
      isHost && h("a", { href: `/r/${code}/screen`, target: "_blank" }, "Open the shared screen"),
    ),
    isHost && !invitation.is_shared && h("p.hint", {}, local),
  );
}

export function stateOf(person) {
  if (person.away) return "a bot is playing";
  if (person.kind === "bot") return person.uses_model ? "language model" : (person.agent ?? "bot");
  if (person.player) return `played by ${person.player}`;
  return person.kind === "phone" && !person.online ? "offline" : "";
}

export function personRow(person, seat, you, note, ...controls) {
  const name = h("strong", {}, person.name, person.id === you?.id && h("em", {}, " (you)"));
  const about = [stateOf(person), note, person.shares && "allows export"]
    .filter(Boolean)
    .join(" · ");
  const words = h("span.who", {}, name, about && h("small", {}, about));
  return h("li.person", {}, avatar(person.name, seat), words, controls);
}

// Only a server that was started with a language model sends `uses_model`, or with agents `agents`.
export function difficultyMenu(send, person) {
  const agents = (person.agents ?? []).map((label) => [AGENT + label, `Agent: ${label}`]);
  const options = [...DIFFICULTIES, ...("uses_model" in person ? [MODEL] : []), ...agents];
  const own = person.agent ? AGENT + person.agent : person.difficulty;
  return select(`${person.name}'s difficulty`, options, person.uses_model ? MODEL[0] : own, (picked) => {
    if (picked === MODEL[0]) return send("use_model", { person: person.id });
    if (!picked.startsWith(AGENT)) return send("set_difficulty", { person: person.id, difficulty: picked });
    return send("use_agent", { person: person.id, agent: picked.slice(AGENT.length) });
  });
}

export function removeButton(send, person, consequence) {
  const kick = () => send("kick", { person: person.id });
  const ask = () => confirmFirst(`Remove ${person.name}?`, consequence, "Remove", kick);
  const label = { "aria-label": `Remove ${person.name}` };
  return button("×", person.kind === "bot" ? kick : ask, "quiet", label);
}

export function peopleInPlay(send, seats, spectators, you) {
  const isHost = you?.is_host;

  function controlsFor(person) {
    if (person.kind === "bot") return isHost && difficultyMenu(send, person);
    const isYou = person.id === you?.id;
    const label = person.away ? "Give it back" : "Let a bot play";
    const swap = () => send("step_away", { person: person.id, away: !person.away });
    return [
      (isHost || isYou) && button(isYou && person.away ? "Take it back" : label, swap, "small"),
      isHost && !isYou && removeButton(send, person, "A bot keeps the seat and its sheet."),
    ];
  }

  function seatMenu(person) {
    const open = seats.flatMap((x, seat) => (x.voice ? [[seat, `${x.name}'s seat`]] : []));
    function give(seat) {
      const [{ name, kind }, go] = [seats[seat], () => send("give_seat", { person: person.id, seat })];
      if (kind === "bot" && !person.warning) return go();
      const detail = [
        person.warning && `${person.warning} Everyone will be told so.`,
        kind !== "bot" && `${person.name} gets its secrets, and ${name} is out of the room.`,
      ]
        .filter(Boolean)
        .join(" ");
      confirmFirst(`Give ${name}'s seat away?`, detail, "Give it away", go);
      return false;
    }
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
        isHost && [seatMenu(person), removeButton(send, person, "They can join again.")],
      ),
    ),
  );
}
