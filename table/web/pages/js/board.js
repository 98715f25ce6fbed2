// The state of play: the scene, the seats, and at the end the reveal.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { stateOf } from "./people.js";
import { avatar, facts, tags } from "./pieces.js";
import { choiceContent } from "./prompts.js";

export const scenePanel = (scene, detail, counts) => [
  h("h2", {}, scene),
  detail && h("p.detail", {}, detail),
  tags(counts),
];

export const offerList = (offers) =>
  offers.length > 0 && [
    h("p.eyebrow", {}, "On offer"),
    h(
      "ul",
      {},
      offers.map((offer) => h("li.choice", {}, choiceContent(offer))),
    ),
  ];

const figure = (card) =>
  card?.figure && h("span.figure", {}, h("b", {}, card.figure), " ", h("small", {}, card.unit));

export function seatStrip(people, cards, active, deciding) {
  return people.map((person, seat) =>
    h(
      `li.seat-${seat}.${deciding?.includes(seat) ? "deciding" : ""}`,
      { "aria-current": seat === active && "true" },
      avatar(person.name, seat),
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

export function reveal(table, outcome, names, isHost) {
  const ranked = [...outcome.scores].sort((a, b) => b.score - a.score);
  const row = ({ seat, score, won, facts: secrets }) =>
    h(
      `li.card.seat-${seat}.${won ? "won" : ""}`,
      {},
      h(
        "header",
        {},
        avatar(names[seat], seat),
        h("span.who", {}, h("strong", {}, names[seat]), won && h("small", {}, "Winner")),
        figure({
          figure: String(score),
          unit: score === 1 ? outcome.unit.replace(/e?s$/, "") : outcome.unit,
        }),
      ),
      facts(secrets),
    );
  return [
    h("header", {}, h("p.eyebrow", {}, "The reveal"), h("h2", {}, outcome.title)),
    h("ol.cards", {}, ranked.map(row)),
    h(
      ".row.actions",
      {},
      h(
        "a.button",
        { href: `/api/rooms/${table.code}/recap.txt`, download: true },
        "Download the recap",
      ),
      isHost && button("Next game", () => table.send("next_game"), "primary"),
    ),
  ];
}
