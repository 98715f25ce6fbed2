// The fields of a console's form, by kind. Each shows its part of one set of values.

import { LONGEST, adderOf, button, field, input, picker, select, toggle } from "./controls.js";
import { secret } from "./cover.js";
import { fill, h } from "./dom.js";
import { described, die } from "./pieces.js";
import { sceneField } from "./scene.js";

// `changes` gathers what the GM has touched, so that a caller can keep it as a draft.
export function fieldsOf(table, specs, start, changes) {
  const values = () => ({ ...start, ...changes });
  const show = () => parts.forEach((part) => part.show(values()));

  function set(changed) {
    Object.assign(changes, changed);
    for (const part of parts) Object.assign(changes, part.follow?.());
    show();
  }

  async function read() {
    await Promise.all(parts.map((part) => part.settled?.()));
    return values();
  }

  const parts = specs.map((spec) => KINDS[spec.kind](spec, set, values, table));
  show();
  return { elements: parts.map((part) => part.element), read };
}

const keyOf = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const hasSecrets = (spec) => spec.options.some((option) => option.secret);
const contentOf = (x) => (x.secret ? described(x.label, secret(x.secret)) : x.label);
const pairsOf = (spec) => (spec.options ?? []).map((x) => [x.value, contentOf(x)]);

function toggles(spec, options, isOn, flip) {
  const buttons = options.map((option) => {
    const look = option.secret ? `holder.seat-${option.seat}` : "chip";
    const element = toggle(contentOf(option), look, isOn(option));
    element.addEventListener("click", () => flip(option, element.isOn));
    return element;
  });
  const row = h(hasSecrets(spec) ? `.holders.across-${spec.columns ?? 2}` : ".chips", {}, buttons);
  row.show = () => buttons.forEach((each, at) => each.set(isOn(options[at])));
  return row;
}

const group = (spec, ...children) => h(".field", { role: "group", "aria-label": spec.label }, children);

function text(spec, set) {
  const list = spec.suggestions && `list-${crypto.getRandomValues(new Uint32Array(1))}`;
  const box = input(spec.key, LONGEST.name, {
    required: spec.is_required,
    list,
    oninput: () => set({ [spec.key]: box.value.trim() ? box.value : null }),
  });
  const known = picker("Already on the sheet", pairsOf(spec), null, "chips.known", (x) => set({ [spec.key]: x }));
  const suggestions = (spec.suggestions ?? []).map((value) => h("option", { value }));

  function show(values) {
    if (document.activeElement !== box) box.value = values[spec.key] ?? "";
    known.pick(values[spec.key]);
  }

  const datalist = list && h("datalist", { id: list }, suggestions);
  return { element: [field(spec.label, box), datalist, known.children.length > 0 && known], show };
}

function pick(spec, set) {
  const look = hasSecrets(spec) ? "tiles.if-shown" : spec.options.length > 4 ? "chips" : "segments";
  const element = picker(spec.label, pairsOf(spec), null, look, (x) => set({ [spec.key]: x }));
  return { element, show: (values) => element.pick(values[spec.key]) };
}

function picks(spec, set, values) {
  const picked = (key = spec.key) => values()[key];
  const change = ({ value, key = spec.key }, isOn) =>
    set({ [key]: [...picked(key).filter((x) => x !== value), ...(isOn ? [value] : [])] });
  const [options, holder] = [[...spec.options], h("")];
  let row;

  function show() {
    const added = picked().filter((value) => !options.some((x) => x.value === value));
    options.push(...added.map((value) => ({ value, label: value })));
    if (row && added.length === 0) return row.show();
    row = toggles(spec, options, (x) => picked(x.key).includes(x.value), change);
    fill(holder, row);
  }

  function add(words) {
    change(options.find((x) => keyOf(x.label) === keyOf(words)) ?? { value: words }, true);
  }

  const adder = spec.is_writable && adderOf("Another, in your own words", add);
  const element = group(spec, h("span", {}, spec.label), holder, adder);
  return { element, show, settled: () => adder && adder.add() };
}

function flags(spec, set, values) {
  const row = toggles(spec, spec.options, (x) => values()[x.value], (x, isOn) => set({ [x.value]: isOn }));

  const isNamed = ({ on_for: { key, values: names } }) => names.map(keyOf).includes(keyOf(values()[key] ?? ""));
  const wasNamed = new Map(spec.options.filter((option) => option.on_for).map((x) => [x, isNamed(x)]));

  // Only as the text comes to name it, or ceases to, so that a mark made by hand outlasts typing.
  function follow() {
    const changed = [...wasNamed.keys()].filter((option) => isNamed(option) !== wasNamed.get(option));
    for (const option of changed) wasNamed.set(option, isNamed(option));
    return Object.fromEntries(changed.map((option) => [option.value, isNamed(option)]));
  }

  return { element: group(spec, row), show: row.show, follow };
}

function number(spec, set, values) {
  const [[least, most], isChange] = [spec.range, spec.range[0] < 0];
  const step = (by, label, name) =>
    button(label, () => set({ [spec.key]: values()[spec.key] + by }), "repeats", { "aria-label": name });
  const [less, more, figure] = [step(-1, "−", "One less"), step(1, "+", "One more"), h("output")];

  function show({ [spec.key]: value }) {
    const after = "added_to" in spec && `${spec.added_to} → ${Math.max(spec.added_to + value, 0)}`;
    const signed = `${isChange && value > 0 ? "+" : ""}${value}`.replace("-", "−");
    fill(figure, h("b", {}, signed), after && h("small", {}, secret(after)));
    [less.disabled, more.disabled] = [value <= least, value >= most];
  }

  return { element: group(spec, h("span", {}, spec.label), h(".stepper", {}, less, figure, more)), show };
}

function faces(spec, set) {
  const options = [1, 2, 3, 4, 5, 6].map((face) => [face, die(face)]);
  const row = picker(spec.label, options, null, "faces", (x) => set({ [spec.key]: x }));
  return { element: h(".field", {}, h("span", {}, spec.label), row), show: (x) => row.pick(x[spec.key]) };
}

const presets = (spec, set) => ({
  element: field(spec.label, select(spec.label, pairsOf(spec), null, set)),
  show() {},
});

const KINDS = { text, pick, picks, flags, presets, number, die: faces, scene: sceneField };
