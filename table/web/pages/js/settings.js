// The host's choices before a game.

import { field, select } from "./controls.js";
import { h } from "./dom.js";
import { GAMES } from "./doors.js";

const TIMERS = [0, 10, 20, 30, 60].map((x) => [x, x ? `${x} seconds` : "None"]);

function spelt(choice) {
  const words = { true: "yes", false: "no" }[choice] ?? String(choice).replaceAll("_", " ");
  return words[0].toUpperCase() + words.slice(1);
}

const menu = (label, ...rest) => field(label, select(label, ...rest));

export function mainSettings(send, { settings, scenarios }, way, lengths) {
  const change = (key) => (value) => send("configure", { ...settings, [key]: value });
  const games = GAMES.map(([name, title]) => [name, title]);
  const lengthOptions = lengths.map(({ value, label }) => [value, label]);
  return [
    menu("Game", games, settings.game, (game) =>
      send("configure", { game, timer: settings.timer }),
    ),
    menu("Setting", Object.entries(scenarios), settings.scenario, change("scenario")),
    way !== "auto" && menu("Expected length", lengthOptions, settings.length, change("length")),
    way !== "paper" && menu("Bid timer", TIMERS, settings.timer, change("timer")),
  ];
}

export function houseRules(send, settings, rules) {
  return rules.map(({ key, label, choices, usual }) => {
    const change = (value) =>
      send("configure", { ...settings, house_rules: { ...settings.house_rules, [key]: value } });
    const options = choices.map((choice) => [choice, spelt(choice)]);
    return menu(label, options, settings.house_rules[key] ?? usual, change);
  });
}

export const settingsPanel = (main, rules) =>
  h(
    "section.panel.stack",
    {},
    h("h2", {}, "Settings"),
    main,
    h("details", {}, h("summary", {}, "House rules"), rules),
  );
