// The Boss's rulings in Internville.

import { button, dialog, field, form, h, input, picker, select, submit, toggle } from "./dom.js";

const PENALTIES = [0, 1, 2, 3].map((penalty) => [penalty, penalty ? `−${penalty}` : "No penalty"]);
const RESULTS = { overcome: "Overcome", avoided: "Avoided", lost: "Lost" };

function jobForm(send, sheet, boss, declared, confirm) {
  const known = [
    ...Object.entries(sheet.training).map(([name, ticks]) => [name, `${name} +${ticks}`]),
    ...sheet.weaknesses.map((name) => [name, `${name} (Weakness)`]),
  ];
  const onSheet = picker(
    "On the sheet",
    known,
    declared,
    "chips",
    (name) => (training.value = name),
  );
  const training = input("training", 80, {
    required: true,
    value: declared,
    list: `abilities-${confirm}`,
    oninput: () => onSheet.pick(training.value),
  });
  const passion = toggle([h("strong", {}, "Passion"), h("small", {}, sheet.passion)], "holder");
  const talent = toggle([h("strong", {}, "Talent"), h("small", {}, sheet.talent)], "holder");
  const penalty = picker("Penalty", PENALTIES, 0, "segments");
  const ruling = () => ({
    training: training.value,
    passion: passion.isOn,
    talent: talent.isOn,
    penalty: penalty.value,
  });
  return form(
    "stack",
    () => send(ruling()),
    field("Training, known or new", training),
    h(
      "datalist",
      { id: `abilities-${confirm}` },
      boss.abilities.map((value) => h("option", { value })),
    ),
    known.length > 0 && onSheet,
    h(".holders", {}, passion, talent),
    penalty,
    submit(confirm),
  );
}

function encounterForm(rule, boss, close) {
  const name = input("encounter", 80);
  const suits = boss.abilities.map((ability) => toggle(ability));

  function suggest(written) {
    name.value = written?.name ?? "";
    suits.forEach((suit, at) => suit.set(Boolean(written?.suits.includes(boss.abilities[at]))));
  }

  async function open() {
    const marked = boss.abilities.filter((_, at) => suits[at].isOn);
    if (await rule("encounter", { name: name.value.trim() || null, suits: marked })) close();
  }

  const written = [[null, "My own"], ...boss.encounters.map((each) => [each, each.name])];
  return form(
    "stack",
    open,
    field("Take one from the setting", select("Take one from the setting", written, null, suggest)),
    field("Its name (optional)", name),
    h(
      ".field",
      {},
      h("span", {}, "What suits it? Bots choose among up to seven."),
      h(".chips", {}, suits),
    ),
    submit("Open the encounter"),
  );
}

function amendButton(rule, names, boss) {
  const sheet = boss.amendable;
  const amend = (close) => async (job) => (await rule("job", { ...job, amend: true })) && close();
  const open = () =>
    dialog(`Rule again on ${names[sheet.seat]}'s Job`, (close) => [
      h("p.hint", {}, "The die stays as it fell."),
      jobForm(amend(close), sheet, boss, null, "Change"),
    ]);
  return sheet && button("Change last ruling", open, "small");
}

export function bossControls(rule, names, active, boss) {
  const amend = amendButton(rule, names, boss);
  if (boss.stage === "wait") return amend;
  if (boss.stage === "between") {
    const open = () => dialog("A new encounter", (close) => encounterForm(rule, boss, close));
    const lone = boss.standing.map((seat) =>
      button(names[seat], () => rule("lone_job", { seat }), "chip"),
    );
    return h(
      ".stack",
      {},
      h("h2", {}, "What comes next?"),
      button("New encounter", open, "primary"),
      h("p.eyebrow", {}, "Or a lone Job for"),
      h(".chips", { role: "group", "aria-label": "A lone Job for" }, lone),
      amend,
    );
  }
  const name = names[active];
  const closers = Object.entries(RESULTS).map(([result, label]) =>
    button(label, () => rule("close_encounter", { result }), `small.${result}`),
  );
  return h(
    ".stack",
    {},
    h("h2", {}, boss.declared ? `${name} tries ${boss.declared}` : `What does ${name} try?`),
    jobForm((job) => rule("job", job), boss.sheet, boss, boss.declared, "Roll"),
    h(
      ".row",
      {},
      button("No roll", () => rule("no_roll"), "small"),
      button("Hangs back", () => rule("no_roll", { hangs_back: true }), "small"),
      amend,
    ),
    boss.in_encounter && h(".row", { role: "group", "aria-label": "The encounter is" }, closers),
  );
}
