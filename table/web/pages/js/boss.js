// The Boss's rulings in Internville.

import { LONGEST, button, field, form, input, picker, select, submit, toggle } from "./controls.js";
import { coverButton, secret } from "./cover.js";
import { h } from "./dom.js";
import { dialog } from "./overlays.js";
import { described } from "./pieces.js";

const RESULTS = { overcome: "Overcome", avoided: "Avoided", lost: "Lost" };

// `job` holds what the form starts with.
function jobForm(send, sheet, boss, job, confirm) {
  const known = [
    ...Object.entries(sheet.training).map(([name, ticks]) => [name, `${name} +${ticks}`]),
    ...sheet.weaknesses.map((name) => [name, `${name} (Weakness)`]),
  ];
  const onSheet = picker(
    "On the sheet",
    known,
    job.training,
    "chips",
    (name) => (training.value = name),
  );
  const training = input("training", LONGEST.name, {
    required: true,
    value: job.training,
    list: `abilities-${confirm}`,
    oninput: () => onSheet.pick(training.value),
  });
  const passion = toggle(described("Passion", secret(sheet.passion)), "holder", job.passion);
  const talent = toggle(described("Talent", secret(sheet.talent)), "holder", job.talent);
  const penalties = Array.from({ length: boss.max_penalty + 1 }, (_, x) => [
    x,
    x ? `−${x}` : "No penalty",
  ]);
  const penalty = picker("Penalty", penalties, job.penalty ?? 0, "segments");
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
  const name = input("encounter", LONGEST.name);
  const suits = boss.abilities.map((ability) => toggle(ability));

  function suggest(written) {
    name.value = written?.name ?? "";
    suits.forEach((suit, at) => suit.set(Boolean(written?.suits.includes(at))));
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
      h("span", {}, `What suits it? Bots choose among up to ${boss.most_suits}.`),
      h(".chips", {}, suits),
    ),
    submit("Open the encounter"),
  );
}

function amendButton(rule, names, boss) {
  if (!boss.amendable) return null;
  const { sheet, job: ruled } = boss.amendable;
  const amend = (close) => async (job) => (await rule("job", { ...job, amend: true })) && close();
  const open = () =>
    dialog(`Rule again on ${names[sheet.seat]}'s Job`, (close) => [
      h("p.hint", {}, "The die stays as it fell."),
      coverButton(),
      jobForm(amend(close), sheet, boss, ruled, "Change"),
    ]);
  return button("Change last ruling", open, "small");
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
    jobForm((job) => rule("job", job), boss.sheet, boss, { training: boss.declared }, "Roll"),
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
