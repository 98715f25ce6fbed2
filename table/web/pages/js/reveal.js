// The end of a game: what happened, every secret, and how each score adds up.

import { figure } from "./board.js";
import { h } from "./dom.js";
import { avatar, facts, tags } from "./pieces.js";
import { storyLines } from "./story.js";

function scoreCard({ seat, score, won, facts: secrets, working }, names, unit) {
  const who = h("span.who", {}, h("strong", {}, names[seat]), won && h("small", {}, "Winner"));
  const total = { figure: String(score), unit: score === 1 ? unit.replace(/e?s$/, "") : unit };
  return h(
    `li.card.seat-${seat}.${won ? "won" : ""}`,
    {},
    h("header", {}, avatar(names[seat], seat), who, figure(total)),
    facts(secrets),
    working.map((line) => h("p.sum", {}, line)),
  );
}

// `closing` is the story's last moment, for a screen with no room for the story beside this.
export function reveal(outcome, names, closing = []) {
  const ranked = [...outcome.scores].sort((a, b) => b.score - a.score);
  return [
    h("header", {}, h("p.ending", {}, outcome.ending), h("h2", {}, outcome.title)),
    closing.length > 0 && h("ol.lines.closing", { "aria-label": "How it ended" }, storyLines(closing, names)),
    h("ol.cards", {}, ranked.map((score) => scoreCard(score, names, outcome.unit))),
    tags(outcome.tags),
  ];
}

export const recapLink = (game) =>
  h("a.button", { href: `${game}/recap.txt`, download: true }, "Download the recap");
