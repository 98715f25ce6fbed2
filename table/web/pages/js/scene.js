// The GM's line, and the things that the bots will take it to hold, as chips to correct.

import { LONGEST, adderOf, button, field, input, picker } from "./controls.js";
import { fill, h } from "./dom.js";
import { ask } from "./link.js";
import { toast } from "./overlays.js";

const KINDS = ["person", "animal", "food", "vehicle", "object", "place"];
const PAUSE_MS = 250;

export function sceneField(spec, set, values, table) {
  const read = (query) => ask(`/${table.code}/things`, query).catch((x) => void toast(x.message));
  // What the GM has corrected outlasts further typing.
  const [added, struck, kinds] = [[], new Set(), new Map()];
  let found = values().things ?? [];
  let [timer, reading, editing] = [null, null, null];

  function update() {
    const all = new Map([...added, ...found].map((x) => [x.name, kinds.get(x.name) ?? x.kind]));
    const things = [...all].filter(([name]) => !struck.has(name)).slice(0, LONGEST.things);
    set({ things: things.map(([name, kind]) => ({ name, kind })) });
  }

  async function readText() {
    const text = line.value;
    timer = clearTimeout(timer);
    const answer = text.trim() ? await read({ text }) : { things: [] };
    if (!answer || text !== line.value) return;
    found = answer.things;
    update();
  }

  function type() {
    set({ text: line.value.trim() ? line.value : null });
    clearTimeout(timer);
    timer = setTimeout(() => (reading = readText()), PAUSE_MS);
  }

  function add(thing) {
    added.push(thing);
    struck.delete(thing.name);
    update();
  }

  async function addByName(name) {
    const answer = await (reading = read({ name }));
    if (answer) add(answer.things[0]);
  }

  async function showCommonThings() {
    if (common.children.length > 0) return;
    const { things = [] } = (await read({})) ?? {};
    fill(common, things.map((thing) => button(thing.name, () => add(thing), "chip")));
  }

  function editorOf({ name, kind }) {
    const close = (change) => (value) => (change(value), (editing = null), update());
    const options = KINDS.map((each) => [each, each]);
    const row = picker(`What ${name} is`, options, kind, "chips", close((x) => kinds.set(name, x)));
    row.append(button("Not there", close(() => struck.add(name)), "danger"));
    return row;
  }

  function show({ things }) {
    const flip = (name) => ((editing = editing === name ? null : name), show(values()));
    const chip = ({ name, kind }) =>
      button([name, " ", h("small", {}, kind)], () => flip(name), "chip.thing", {
        "aria-expanded": String(name === editing),
      });
    const edited = things?.find((thing) => thing.name === editing);
    fill(chips, things?.map(chip));
    fill(editor, edited && editorOf(edited));
  }

  const line = input("scene", LONGEST.speech, {
    value: values().text,
    placeholder: "A sinking ferry, and a furious cook",
    oninput: type,
    onfocus: () => line.select(),
  });
  const chips = h(".chips.things", { role: "group", "aria-label": "What the bots will see" });
  const [editor, common] = [h(".things"), h(".chips.common")];
  const adder = adderOf("A thing, in any language", addByName);
  const summary = h("summary", {}, "Add things by tapping");
  const more = h("details", { ontoggle: showCommonThings }, summary, adder, common);

  async function settled() {
    await (timer ? readText() : reading);
    await adder.add();
  }

  return { element: [field(spec.label, line), chips, editor, more], show, settled };
}
