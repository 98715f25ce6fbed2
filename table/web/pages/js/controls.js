// Buttons, fields and pickers.

import { h } from "./dom.js";
import { oneAtATime } from "./taps.js";

// The most characters that the server takes.
export const LONGEST = { nickname: 24, name: 100, speech: 240, things: 12 };

export const button = (label, onclick, kind = "", props = {}) =>
  h(`button.${kind}`, { type: "button", onclick: oneAtATime(onclick), ...props }, label);

export const submit = (label, kind = "primary") => h(`button.${kind}`, { type: "submit" }, label);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

export const input = (name, maxlength, props = {}) =>
  h("input", { name, maxlength, autocomplete: "off", dir: "auto", ...props });

export function form(name, onsubmit, ...children) {
  const element = h(`form.${name}`, { onsubmit: (event) => event.preventDefault() }, children);
  element.addEventListener("submit", oneAtATime(() => onsubmit()));
  return element;
}

// A box for one more of something. `add` takes what is in it, so that a form need not lose that.
export function adderOf(label, onadd) {
  const enter = (event) => event.key === "Enter" && (event.preventDefault(), element.add());
  const box = input("more", LONGEST.name, { placeholder: label, "aria-label": label, onkeydown: enter });
  const element = h(".inline", {}, box, button("Add", () => element.add()));
  element.add = () => {
    const words = box.value.trim();
    box.value = "";
    return words && onadd(words);
  };
  return element;
}

export function select(name, options, current, onchange) {
  const items = options.map(([value, label]) =>
    h("option", { selected: value === current }, label),
  );
  // A change that comes to nothing does not stay on show.
  async function changed({ target }) {
    if ((await onchange(options[target.selectedIndex][0])) !== false) return;
    target.selectedIndex = Math.max(0, options.findIndex(([value]) => value === current));
  }
  return h("select", { name, "aria-label": name, onchange: changed }, items);
}

export function toggle(label, kind = "chip", isOn = false) {
  const element = button(label, () => element.set(!element.isOn), kind);
  element.set = (value) => {
    element.isOn = value;
    element.setAttribute("aria-pressed", value);
  };
  element.set(isOn);
  return element;
}

// One of several. `options` are [value, content] pairs, and the pick is the element's `value`.
export function picker(label, options, current, kind, onpick = () => {}) {
  const buttons = options.map(([value, content]) =>
    button(content, () => {
      group.pick(value);
      onpick(value);
    }),
  );
  const group = h(`.picker.${kind}`, { role: "group", "aria-label": label }, buttons);
  group.pick = (value) => {
    group.value = value;
    buttons.forEach((each, at) => each.setAttribute("aria-pressed", options[at][0] === value));
  };
  group.pick(current);
  return group;
}
