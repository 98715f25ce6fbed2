// What the GM can put right. The server lists it when asked, as controls like the console's.

import { button, form, picker, submit } from "./controls.js";
import { coverButton, secret } from "./cover.js";
import { fill, h } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { ask } from "./link.js";
import { closeDialogs, dialog, toast } from "./overlays.js";
import { visits } from "./visits.js";

const TABS = [
  ["entries", "Entries"],
  ["sheets", "Tallies"],
];
const NONE = {
  entries: "You have entered nothing yet.",
  sheets: "To set a tally, finish the roll or the picks first.",
};

export async function openMending(table, send) {
  const query = (body) =>
    ask(`/${table.code}/corrections`, body, visits.token(table.code)).catch((x) => void toast(x.message));
  const found = await query({});
  if (!found) return;
  const list = h(".stack.corrections");
  const tabs = picker("What to mend", TABS, "entries", "segments", showTab);

  function showTab(tab) {
    tabs.pick(tab);
    const { sections, before } = tab === "entries" ? found.entries : { sections: found.sheets };
    // Words can be respelt even while no tally can be set.
    const isWanted = ({ command }) => tab === "entries" || command.do !== "mend";
    const hasNone = !sections.some((section) => section.controls.some(isWanted));
    fill(list, hasNone && h("p.hint", {}, NONE[tab]), sections.map(sectionOf), before && earlier);
  }

  const earlier = button("Earlier entries", async () => {
    const { entries } = (await query({ before: found.entries.before })) ?? {};
    if (!entries) return;
    const sections = found.entries.sections;
    if (sections.at(-1).title === entries.sections[0]?.title) {
      sections.at(-1).controls.push(...entries.sections.shift().controls);
    }
    found.entries = { ...entries, sections: [...sections, ...entries.sections] };
    showTab("entries");
  });

  function sectionOf({ title, controls }) {
    const tag = controls.every((control) => control.is_secret) ? "section.if-shown" : "section";
    return controls.length > 0 && h(tag, { "aria-label": title }, h("h3.eyebrow", {}, title), controls.map(rowOf));
  }

  const rowOf = (control) =>
    button(
      [h("span", {}, control.label), control.secret && h("small", {}, secret(control.secret))],
      () => edit(control),
      control.is_secret ? "if-shown" : "",
    );

  function edit(control) {
    const { command, removal, is_covered: isCovered } = control;
    const fields = fieldsOf(table, control.fields, command.move, {});
    const hasSecrets = control.fields.some((x) => "added_to" in x || x.options?.some((y) => y.secret));
    dialog(control.title ?? control.label, (close) => {
      const change = (move) => attempt({ ...command, move }, close);
      const buttons = [
        removal && button(removal, () => change(null)),
        control.fields.length > 0 && submit(control.submit),
      ];
      const finish = async () => change(await fields.read());
      return [
        control.hint && h("p.hint", {}, control.hint),
        (isCovered || hasSecrets) && coverButton(),
        isCovered && h("p.hint.if-covered", {}, "This one is secret. Uncover it when only you can see."),
        form(isCovered ? "stack.if-shown" : "stack", finish, fields.elements, h(".row", {}, buttons)),
      ];
    });
  }

  async function attempt(command, closeForm) {
    const go = async (more) => (await send({ ...command, ...more })) && closeDialogs();
    if (command.do !== "mend") return go();
    const trial = await query({ trial: { entry: command.entry, move: command.move } });
    if (!trial) return;
    if (trial.lost === null) return go();
    dialog("Later play does not fit", (close) => [
      h("p", {}, "With this change, what was played next could not have happened."),
      h("p.hint", {}, lossOf(trial.lost)),
      h(
        ".stack",
        {},
        button("Set a tally instead", () => (close(), closeForm(), showTab("sheets"))),
        button("Resume from there", () => go({ rewinds: true }), "danger"),
      ),
    ]);
  }

  showTab("entries");
  dialog("Mend", () => [h(".inline", {}, tabs, coverButton()), list]);
}

const lossOf = (moves) =>
  `You can resume from there, which drops ${moves} later ${moves === 1 ? "move" : "moves"} for good. ` +
  "Or keep the story as it was played, and set the tally that came out wrong.";
