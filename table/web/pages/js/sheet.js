// A Voice's sheet, in the player's own words.

import { LONGEST, button, field, form, input, picker, submit } from "./controls.js";
import { h } from "./dom.js";
import { dialog } from "./overlays.js";

const LEVELS = [
  [1, "1 · easy"],
  [2, "2 · risky"],
  [3, "3 · absurd"],
];

const takeAny = (list) => list.splice(Math.floor(Math.random() * list.length), 1)[0];

export function writeSheet(send, person, sheet, suggestions) {
  const skills = [0, 1, 2].map((at) =>
    input(`skill${at}`, LONGEST.name, { required: at < 2, value: sheet?.skills[at] }),
  );
  const obsession = input("obsession", LONGEST.name, { required: true, value: sheet?.obsession });
  const level = picker("Level", LEVELS, sheet?.level ?? 1, "segments");

  function suggest() {
    const [left, picked] = [[...suggestions.skills], takeAny([...suggestions.obsessions])];
    skills.forEach((skill, at) => (skill.value = at < 2 || skill.value ? takeAny(left) : ""));
    obsession.value = picked.name;
    level.pick(picked.level);
  }

  async function save(close) {
    const written = skills.map((skill) => skill.value.trim()).filter(Boolean);
    const fields = { skills: written, obsession: obsession.value, level: level.value };
    if (await send("write_sheet", { person: person.id, sheet: fields })) close();
  }

  return dialog(`${person.name}'s secret sheet`, (close) =>
    form(
      "stack",
      () => save(close),
      field("First skill", skills[0]),
      field("Second skill", skills[1]),
      field("Third skill (optional, and it costs Willpower)", skills[2]),
      field("Obsession", obsession),
      h(".field", {}, h("span", {}, "How hard is it? That is what it scores each time."), level),
      h(".row", {}, button("Suggest one", suggest), submit("Save sheet")),
    ),
  );
}
