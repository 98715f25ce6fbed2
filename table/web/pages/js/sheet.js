// A Voice's sheet, in the player's own words, and the GM's look at it before the game.

import { LONGEST, button, field, form, input, picker, submit } from "./controls.js";
import { h } from "./dom.js";
import { dialog } from "./overlays.js";
import { facts } from "./pieces.js";

const takeAny = (list) => list.splice(Math.floor(Math.random() * list.length), 1)[0];
const levelsOf = ({ levels }) => levels.map(({ level, word }) => [level, `${level} · ${word}`]);

// Only the first counts, unless the house rule gives one for each level.
function obsessionsOf(sheet, suggestions) {
  const all = sheet ? [{ name: sheet.obsession, level: sheet.level }, ...sheet.others] : [];
  return suggestions.each_level ? all.sort((a, b) => a.level - b.level) : all.slice(0, 1);
}

export function sheetFacts(sheet, suggestions) {
  const own = obsessionsOf(sheet, suggestions);
  const isShort = suggestions.each_level && own.length < suggestions.levels.length;
  return [
    sheet.note && h("p.whisper", { role: "status" }, sheet.note),
    facts([
      ...own.map(({ name, level }) => ["Obsession", `${name} (level ${level})`]),
      ["Skills", sheet.skills.join(", ")],
    ]),
    isShort && h("p.hint", {}, "A level with no obsession will be dealt one."),
  ];
}

function oneObsession(written, suggestions) {
  const name = input("obsession", LONGEST.name, { required: true, value: written[0]?.name });
  const meaning = h("p.hint");
  const level = picker("Level", levelsOf(suggestions), null, "segments", show);

  function show(picked) {
    const { example, worth } = suggestions.levels.find((each) => each.level === picked);
    level.pick(picked);
    name.placeholder = `Like ${example}`;
    meaning.textContent = `It scores ${worth} each time John does it.`;
  }

  show(written[0]?.level ?? 1);
  return {
    elements: [field("Obsession", name), h(".field", {}, h("span", {}, "How hard is it?"), level, meaning)],
    read: () => [{ name: name.value, level: level.value }],
    suggest() {
      const picked = takeAny([...suggestions.obsessions]);
      name.value = picked.name;
      show(picked.level);
    },
  };
}

function oneForEachLevel(written, suggestions) {
  const boxes = suggestions.levels.map(({ level, word, example, worth }) => {
    const value = written.find((each) => each.level === level)?.name;
    const box = input(`obsession${level}`, LONGEST.name, { value, placeholder: `Like ${example}`, oninput: requireOne });
    return { level, box, element: field(`Level ${level} obsession: ${word}, ${worth}`, box) };
  });
  const read = () => boxes.map(({ level, box }) => ({ name: box.value.trim(), level })).filter((x) => x.name);

  function requireOne() {
    boxes[0].box.required = read().length === 0;
  }

  function suggest() {
    for (const { level, box } of boxes) {
      box.value = takeAny(suggestions.obsessions.filter((x) => x.level === level)).name;
    }
    requireOne();
  }

  requireOne();
  return { elements: boxes.map((each) => each.element), read, suggest };
}

export function writeSheet(send, person, sheet, suggestions) {
  const skills = [0, 1, 2].map((at) =>
    input(`skill${at}`, LONGEST.name, {
      required: at < 2,
      value: sheet?.skills[at],
      placeholder: `Like ${suggestions.skills[at]}`,
    }),
  );
  const kind = suggestions.each_level ? oneForEachLevel : oneObsession;
  const obsessions = kind(obsessionsOf(sheet, suggestions), suggestions);
  const [usual, lesser] = suggestions.willpower;

  function suggest() {
    const left = [...suggestions.skills];
    skills.forEach((skill, at) => (skill.value = at < 2 || skill.value ? takeAny(left) : ""));
    obsessions.suggest();
  }

  async function save(close) {
    const written = skills.map((skill) => skill.value.trim()).filter(Boolean);
    const [{ name, level } = {}, ...others] = obsessions.read();
    const fields = { skills: written, obsession: name, level, others };
    if (await send("write_sheet", { person: person.id, sheet: fields })) close();
  }

  return dialog(`${person.name}'s secret sheet`, (close) =>
    form(
      "stack",
      () => save(close),
      sheet?.note && h("p.whisper", {}, sheet.note),
      h(".grid", {}, field("First skill", skills[0]), field("Second skill", skills[1])),
      field(`Third skill, which costs ${usual - lesser} of your ${usual} Willpower (optional)`, skills[2]),
      obsessions.elements,
      h(".row", {}, button("Suggest one", suggest), submit("Save sheet")),
    ),
  );
}

export function reviewSheet(send, person, sheet, suggestions) {
  const note = input("note", LONGEST.speech, { placeholder: "Such as: that skill covers too much" });
  dialog(`${person.name}'s sheet`, (close) => {
    const tell = async (name, fields) => (await send(name, { person: person.id, ...fields })) && close();
    const levelOf = ({ name, level }) => {
      const change = (to) => to !== level && tell("set_level", { old: level, new: to });
      const levels = picker(`Level of ${name}`, levelsOf(suggestions), level, "segments", change);
      return h(".field", {}, h("strong", {}, name), levels);
    };
    return form(
      "stack",
      () => tell("send_back", { note: note.value.trim() || null }),
      facts([["Skills", sheet.skills.join(", ")]]),
      obsessionsOf(sheet, suggestions).map(levelOf),
      h("p.hint", {}, `Tap another level to change it. ${person.name} is told.`),
      field("Or say what to change, and send it back", note),
      submit("Send it back", ""),
    );
  });
}
