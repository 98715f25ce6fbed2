// The state of play: the scene and the seats.

import { h } from "./dom.js";
import { stateOf } from "./people.js";
import { avatar, facts, tags } from "./pieces.js";
import { choiceContent } from "./prompts.js";

export const scenePanel = (scene, detail, counts) => [
  h("h2", {}, scene),
  detail && h("p.detail", {}, detail),
  tags(counts),
];

export const offerList = (offers, title) =>
  offers.length > 0 && [
    h("p.eyebrow", {}, title),
    h(
      "ul",
      {},
      offers.map((offer) => h(`li.choice.${offer.is_own ? "is-own" : ""}`, {}, choiceContent(offer))),
    ),
  ];

export const figure = (card) =>
  card?.figure && h("span.figure", {}, h("b", {}, card.figure), " ", h("small", {}, card.unit));

export function seatStrip(people, cards, active, deciding) {
  return people.map((person, seat) =>
    h(
      `li.seat-${seat}.${deciding?.includes(seat) ? "deciding" : ""}`,
      { "aria-current": seat === active && "true" },
      h("span", {}, person.name),
      h("small", {}, cards[seat]?.figure),
    ),
  );
}

export function seatCards(people, cards, active, deciding) {
  return people.map((person, seat) => {
    const card = cards[seat];
    const state = [stateOf(person), deciding?.includes(seat) && "deciding…"].filter(Boolean);
    const who = h("span.who", {}, h("strong", {}, person.name), h("small", {}, state.join(" · ")));
    return h(
      `li.card.seat-${seat}`,
      { "aria-current": seat === active && "true" },
      h("header", {}, avatar(person.name, seat), who, figure(card)),
      card && [facts(card.facts), tags(card.tags)],
    );
  });
}

export const cardSummary = (card) => card && [figure(card), tags(card.tags)];
