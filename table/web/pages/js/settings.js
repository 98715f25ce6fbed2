// The host's choices before a game.

import { field, select } from "./controls.js";
import { h } from "./dom.js";
import { GAMES, WAYS } from "./doors.js";
import { houseRuleList } from "./guide.js";

const TIMERS = [0, 10, 20, 30, 60].map((x) => [x, x ? `${x} seconds` : "None"]);

const menu = (label, ...rest) => field(label, select(label, ...rest));

export function mainSettings(send, { settings, scenarios }, way, lengths) {
  const change = (key) => (value) => send("change_settings", { changes: { [key]: value } });
  const games = GAMES.map(([name, title]) => [name, title]);
  const lengthOptions = lengths.map(({ value, label }) => [value, label]);
  return [
    menu("Way to play", WAYS.map(([name, , , short]) => [name, short]), way, (to) => send("set_way", { way: to })),
    menu("Game", games, settings.game, change("game")),
    menu("Setting", Object.entries(scenarios), settings.scenario, change("scenario")),
    way !== "auto" && menu("Expected length", lengthOptions, settings.length, change("length")),
    way !== "paper" && menu("Bid timer", TIMERS, settings.timer, change("timer")),
  ];
}

export function houseRules(send, settings, rules) {
  return rules.map(({ key, label, sentence, choices, words, usual }) => {
    const change = (value) => send("change_settings", { house_rules: { [key]: value } });
    const options = choices.map((choice, at) => [choice, words[at]]);
    const current = settings.house_rules[key] ?? usual;
    return h(".house-rule", {}, menu(label, options, current, change), h("p.hint", {}, sentence));
  });
}

// For those who cannot change them. What differs from the usual is open to read at once.
export function guestsRules({ house_rules: changed }, rules) {
  const isChanged = ({ key, usual }) => (changed[key] ?? usual) !== usual;
  const shown = (rule) => ({
    ...rule,
    value: rule.words[rule.choices.indexOf(changed[rule.key] ?? rule.usual)],
  });
  const [own, usual] = [rules.filter(isChanged), rules.filter((rule) => !isChanged(rule))];
  const summary = h("summary", {}, own.length > 0 ? "The others are as usual" : "All are as usual");
  return [
    h("h2", {}, "House rules"),
    houseRuleList(own.map(shown)),
    usual.length > 0 && h("details", {}, summary, houseRuleList(usual.map(shown))),
  ];
}

export const settingsPanel = (main, rules) =>
  h(
    "section.panel.stack",
    {},
    h("h2", {}, "Settings"),
    main,
    h("details", {}, h("summary", {}, "House rules"), rules),
  );
