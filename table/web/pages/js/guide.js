// How to play. The server has the words, for the room's own rules.

import { button, picker } from "./controls.js";
import { fill, h } from "./dom.js";
import { fetchJson } from "./link.js";
import { dialog, toast } from "./overlays.js";

export const houseRuleList = (rules) =>
  h(
    "dl.rules",
    {},
    rules.map(({ label, value, sentence }) => [
      h("dt", {}, h("span", {}, label), h("b", {}, value)),
      h("dd.hint", {}, sentence),
    ]),
  );

function showGuide({ title, lessons, house_rules: rules }, role) {
  const points = h("dl.lesson");
  const teach = (key) =>
    fill(
      points,
      lessons[key].points.map(([word, meaning]) => h("", {}, h("dt", {}, word), " ", h("dd", {}, meaning))),
    );
  const roles = Object.entries(lessons).map(([key, lesson]) => [key, lesson.label]);
  const own = role in lessons ? role : "player";
  teach(own);
  dialog(`How to play ${title}`, () => [
    roles.length > 1 && picker("Role", roles, own, "segments", teach),
    points,
    h("details", {}, h("summary", {}, "House rules"), houseRuleList(rules)),
  ]);
}

// `wanted` gives the guide's address and the reader's role, as they are at the tap.
export function guideButton(wanted, kind = "") {
  async function open() {
    const [url, role] = wanted();
    try {
      const guide = await fetchJson(url);
      if (!document.querySelector(".lesson")) showGuide(guide, role);
    } catch (error) {
      toast(error.message);
    }
  }
  const label = [h("span.long", {}, "How to play"), h("span.short", {}, "?")];
  return button(label, open, `guide.${kind}`, { "aria-label": "How to play" });
}

export const roomGuide = (code, you) => [`/api/rooms/${code}/guide`, you?.is_host ? "gm" : "player"];
