// A request for a name, the chair or a seat: as its maker waits on it, and as others are asked.

import { button, field, form, input, submit } from "./controls.js";
import { h, region } from "./dom.js";
import { listed } from "./pieces.js";

const roleOf = (petition, gm) => (petition.is_gms ? gm : "host");

export const headline = (petition, gm) =>
  ({
    rekey: `A new device says that it is ${petition.owner}'s.`,
    take_over: `${petition.taker} asks to take over as ${roleOf(petition, gm)}.`,
    give_seat: `${petition.taker} is to have ${petition.owner}'s seat.`,
  })[petition.kind];

function stakes({ kind, owner, taker, mark, is_gms: isGms, is_in_play: isInPlay, is_for_mine: isOwner }) {
  const shown = isGms ? "everybody's secrets" : `${owner}'s secrets`;
  if (kind === "rekey") {
    return [
      `It will see ${shown}, and ${owner}'s old device will be shut out.`,
      isOwner
        ? `Agree only if that device is in your own hand, and shows ${mark}.`
        : `Agree only if ${owner} tells you that their screen shows ${mark}.`,
    ];
  }
  if (kind === "give_seat") return [`${taker} will see ${shown}, and ${owner} is out of the room.`];
  if (!isGms) return [`${taker} will run the room in place of ${owner}.`];
  return [`${taker} will see ${shown}${isInPlay ? `, and will not play on in this game` : ""}.`];
}

export const question = (petition, answer) => [
  stakes(petition).map((line) => h("p", {}, line)),
  petition.kind === "rekey" && h("p.code.mark", {}, petition.mark),
  h(
    ".row",
    {},
    button("Refuse", () => answer(false)),
    button("Agree", () => answer(true), "primary"),
  ),
];

function progress({ asked, seconds, refused_by: refuser }) {
  if (refuser) return `${refuser} said no.`;
  if (seconds !== null) return `It goes through in ${seconds} s, unless somebody objects.`;
  if (asked.length > 0) return `Waiting for ${listed(asked)} to agree…`;
  return "Too few of the others are here to agree to it.";
}

// Its `show` takes the petition, and leaves a number that is being typed alone.
export function waitingPanel(vouch, withdraw) {
  const pin = input("pin", 12, { required: true, inputmode: "numeric" });
  const state = region("p", (text) => text, { role: "status" });
  const mark = region(".stack", (kind, digits) => [
    kind === "rekey" && h("p.hint", {}, "Tell them this number, so that they know it is you."),
    kind === "rekey" && h("p.code.mark", {}, digits),
  ]);
  const where = region("p.hint", (digits) => [
    `Ask whoever runs the server. It has printed eight digits beside request ${digits}.`,
  ]);
  const lastResort = h(
    "details",
    {},
    h("summary", {}, "Nobody can agree?"),
    form("stack", () => vouch(pin.value), where, h(".inline", {}, field("The server's number", pin), submit("Use it", ""))),
  );
  const element = h(".stack", {}, state, mark, lastResort, button("Cancel the request", withdraw));
  element.show = (petition) => {
    state.show(progress(petition));
    mark.show(petition.kind, petition.mark);
    where.show(petition.mark);
    lastResort.open ||= petition.asked.length === 0 && petition.seconds === null;
  };
  return element;
}
