// The room's finished games, which anybody in it can read again.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { fetchJson } from "./link.js";
import { dialog, toast } from "./overlays.js";
import { described } from "./pieces.js";
import { recapLink, reveal } from "./reveal.js";
import { storyLines } from "./story.js";

const fetching = (url, show) => () => fetchJson(url).then(show, (error) => toast(error.message));

function showGame(url, { title, names, outcome, lines }) {
  const story = h("ol.lines");
  const tell = () => story.replaceChildren(...storyLines(lines, names));
  dialog(title, () => [
    h("section.reveal", {}, reveal(outcome, names)),
    h("details", { ontoggle: tell }, h("summary", {}, "The whole story"), story),
    recapLink(url),
  ]);
}

export function pastGamesButton(code, kind = "") {
  const url = `/api/rooms/${code}/games`;
  const row = ({ title, result }, at) => {
    const own = `${url}/${at + 1}`;
    const open = fetching(own, (game) => showGame(own, game));
    return button(described(`Game ${at + 1}: ${result}`, title), open);
  };
  const list = ({ games }) => dialog("Past games", () => h(".tiles", {}, games.map(row).reverse()));
  return button("Past games", fetching(url, list), kind);
}
