// Small things that several screens draw.

import { h } from "./dom.js";

export const described = (title, text) => [h("strong", {}, title), h("small", {}, text)];

export const tags = (list = []) =>
  list.length > 0 &&
  h(
    "span.tags",
    {},
    list.map((x) => h(`span.tag.${x.tone}`, {}, x.text)),
  );

export const facts = (list) =>
  list.length > 0 &&
  h(
    "dl.facts",
    {},
    list.map(([label, text]) => [h("dt", {}, label), h("dd", {}, text)]),
  );

// The first outcome is success. The others are named too, where there are several.
export function odds(chances = []) {
  const named = (x) => h(`span.${x.tone}`, {}, h("b", {}, `${x.percent}%`), ` ${x.text}`);
  return chances.length > 0 && h("span.odds", {}, chances.map((x) => [named(x), " "]));
}

// A letter with its marks, or a whole emoji.
const initialOf = (name) => new Intl.Segmenter().segment(name).containing(0).segment;

export const avatar = (name, seat) =>
  h(`span.avatar.seat-${seat}`, { "aria-hidden": "true" }, initialOf(name.replace(/^The /, "")));

export function die(face) {
  const pips = Array.from({ length: face }, () => h("i"));
  return h(`span.die.face-${face}`, { role: "img", "aria-label": `Die: ${face}` }, pips);
}

export const listed = (names) => new Intl.ListFormat("en").format(names);
