// The bar above every screen of a room: who has gone, and who is asking for what.

import { button } from "./controls.js";
import { h, region } from "./dom.js";
import { askForChair, roleIn } from "./membership.js";
import { dialog } from "./overlays.js";
import { headline, question, waitingPanel } from "./petitions.js";
import { listed } from "./pieces.js";

// A page that is only being reloaded is back sooner.
const GONE_AFTER_MS = 3000;

const alert = (text, ...controls) => h("li", {}, h("span", {}, text), controls);

export function alertBar(send) {
  const offlineSince = new Map();
  let [latest, timer, opened] = [null, null, null];
  const element = region("ul.alerts", draw, { "aria-label": "Alerts", "aria-live": "polite" });

  function draw(requests, missingHost, missingPlayers) {
    return [
      requests.map(([id, text, isMine]) =>
        alert(text, button(isMine ? "Show" : "Answer", () => openPetition(id), "small.primary")),
      ),
      missingHost &&
        alert(missingHost, button("Take over", () => askForChair(send, latest), "small")),
      missingPlayers.length > 0 && playersAlert(missingPlayers),
    ];
  }

  function playersAlert(people) {
    const mind = ({ id }) => send("step_away", { person: id, away: true });
    const choose = () =>
      dialog("Let a bot play", (close) => [
        h("p.hint", {}, "They can take their seat back when they return."),
        h(".stack", {}, people.map((x) => button(`For ${x.name}`, () => (close(), mind(x))))),
      ]);
    const text = `${listed(people.map((x) => x.name))} ${people.length > 1 ? "are" : "is"} offline.`;
    return alert(text, button("Let a bot play", () => (people.length > 1 ? choose() : mind(people[0])), "small"));
  }

  // A question never pops up by itself, where a tap that was meant for the game could answer it.
  function openPetition(id) {
    const petition = latest.petitions.find((x) => x.id === id);
    const answer = (fields) => send("answer_petition", { petition: id, ...fields });
    dialog(headline(petition, latest.room.gm), (close) => {
      const waiting = petition.is_mine && waitingPanel((pin) => answer({ pin }), () => answer({}));
      opened = { id, close, waiting };
      return waiting || question(petition, (agrees) => answer({ agrees }));
    });
    show();
  }

  function isGone(person) {
    if (person.online || person.kind !== "phone") return offlineSince.delete(person.id), false;
    if (!offlineSince.has(person.id)) offlineSince.set(person.id, Date.now());
    const left = offlineSince.get(person.id) + GONE_AFTER_MS - Date.now();
    if (left > 0) timer ??= setTimeout(() => ((timer = null), show()), left);
    return left <= 0;
  }

  function show() {
    const { room, you, petitions } = latest;
    const followed = petitions.find((x) => x.id === opened?.id);
    if (followed) opened.waiting.show?.(followed);
    else opened = void opened?.close();

    const isInPlay = room.play && !room.play.outcome;
    const players = room.seats.filter((x) => isGone(x) && !x.away && isInPlay && you?.is_host);
    const isHostGone = room.host && isGone(room.host) && you && petitions.length === 0;
    element.show(
      petitions.map((x) => [x.id, x.is_mine ? ownLine(x) : headline(x, room.gm), x.is_mine]),
      isHostGone && `${room.host.name}, the ${roleIn(room)}, is offline.`,
      players.map(({ id, name }) => ({ id, name })),
    );
  }

  function update(state) {
    const isNew = (x) => x.is_mine && latest && !latest.petitions.some((y) => y.id === x.id);
    const justAsked = state.petitions.find(isNew);
    latest = state;
    justAsked ? openPetition(justAsked.id) : show();
  }

  return { element, update };
}

const ownLine = ({ refused_by: refuser }) =>
  refuser ? `${refuser} said no to your request.` : "Your request is waiting.";
