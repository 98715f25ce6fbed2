// A person's own place in a room: running it, leaving it, and whether their moves may be exported.

import { button } from "./controls.js";
import { h, region } from "./dom.js";
import { ask } from "./link.js";
import { confirmFirst, dialog, toast } from "./overlays.js";
import { visits } from "./visits.js";

export const roleIn = (room) => (room.way === "auto" ? "host" : room.gm);

export function askForChair(send, { room, you }) {
  const seat = room.play ? "A bot will play your seat." : "You will give up your seat.";
  const detail =
    room.way === "auto"
      ? `You will run the room in place of ${room.host.name}, and keep your seat.`
      : `You will see every secret, so those who have one are asked first. ${you.seat === null ? "" : seat}`;
  confirmFirst(`Take over as ${roleIn(room)}?`, detail, "Ask", () => send("ask_for_chair"));
}

export function leaveRoom(code, detail, done) {
  async function leave() {
    try {
      await ask(`/${code}/leave`, {}, visits.token(code));
    } catch (error) {
      // A room that this server does not have can still be struck from the list.
      if (!error.isNoRoom) return toast(error.message);
    }
    visits.forget(code);
    done();
  }
  confirmFirst(`Leave room ${code}?`, detail, "Leave", leave);
}

export function membershipPanel(code, send) {
  let latest;
  const heirs = () =>
    [...latest.room.seats, ...latest.room.spectators].filter(
      (x) => x.online && x.id !== latest.you.id,
    );

  function handOver() {
    const { room } = latest;
    const seat = room.play ? ", and a bot takes any seat of theirs" : "";
    const detail = room.way === "auto" ? "They will run the room." : `They will see every secret${seat}.`;
    const confirm = ({ id, name }) =>
      confirmFirst(`Make ${name} the ${roleIn(room)}?`, detail, "Hand over", () =>
        send("hand_over", { person: id }),
      );
    dialog("Hand the room over to…", (close) =>
      h(".stack", {}, heirs().map((x) => button(x.name, () => (close(), confirm(x))))),
    );
  }

  function leave() {
    const { room, you } = latest;
    const seat = room.play && you.seat !== null ? "A bot plays on in your seat. " : "";
    const detail = you.is_host
      ? `Somebody else will have to take over as ${roleIn(room)}. It is quicker to hand over first.`
      : `${seat}You can join again with the room's code.`;
    leaveRoom(code, detail, () => location.assign("/"));
  }

  const consents = region(".chips", (people) =>
    people.map(([person, name, agrees]) =>
      button(name ? `${name} agrees` : "I agree", () => send("share", { person, agrees: !agrees }), "", {
        "aria-pressed": String(agrees),
      }),
    ),
  );
  const explanation =
    "If every player agrees, whoever runs this server may export the game's moves, without " +
    "names, to train bots. You can change your mind until the next game.";
  const exporting = h(
    "details",
    {},
    h("summary", {}, "Allow export for training bots"),
    h(".stack", {}, h("p.hint", {}, explanation), consents),
  );
  const actions = region(".row", (isHost, hasHeirs, role) => [
    isHost && hasHeirs && button("Hand over…", handOver, "small"),
    !isHost && button(`Take over as ${role}…`, () => askForChair(send, latest), "small"),
    button("Leave", leave, "small"),
  ]);
  const element = h("section.stack.membership", { "aria-label": "You" }, exporting, actions);

  function update(state) {
    const { room, you } = (latest = state);
    element.hidden = !you;
    if (!you) return;
    const own = room.seats.filter((x) => x.id === you.id || (you.is_host && x.kind === "paper"));
    exporting.hidden = own.length === 0;
    consents.show(own.map((x) => [x.id, x.id !== you.id && x.name, x.shares]));
    actions.show(you.is_host, heirs().length > 0, roleIn(room));
  }

  return { element, update };
}
