// Small builders for the page. Text only ever enters as text nodes, never as markup.

export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(props)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown);
  return element;
}

// A part of the page that is redrawn only when its data changes, so that drafts survive updates.
export function region(name, draw, props = {}) {
  const element = h(name, props);
  let drawn;
  element.show = (...data) => {
    const key = JSON.stringify(data);
    if (key === drawn) return;
    drawn = key;
    const focused = element.contains(document.activeElement) && nameOf(document.activeElement);
    fill(element, draw(...data));
    const controls = focused ? [...element.querySelectorAll("button, input, select")] : [];
    const same = controls.find((control) => nameOf(control) === focused);
    (same ?? controls.find((control) => control.type === "button"))?.focus({ preventScroll: true });
  };
  return element;
}

const nameOf = (control) => control.ariaLabel || control.name || control.textContent;

export const button = (label, onclick, kind = "", props = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...props }, label);

export const submit = (label, kind = "primary") => h(`button.${kind}`, { type: "submit" }, label);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

export const input = (name, maxlength, props = {}) =>
  h("input", { name, maxlength, autocomplete: "off", ...props });

export function form(name, onsubmit, ...children) {
  const handle = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h(`form.${name}`, { onsubmit: handle }, children);
}

export function select(name, options, current, onchange) {
  const items = options.map(([value, label]) =>
    h("option", { selected: value === current }, label),
  );
  const changed = (event) => onchange(options[event.target.selectedIndex][0]);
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

export const tags = (list = []) =>
  list.length > 0 &&
  h(
    "span.tags",
    {},
    list.map((x) => h(`span.tag.${x.tone}`, {}, x.text)),
  );

export const facts = (list) =>
  list.length > 0 &&
  h(
    "dl.facts",
    {},
    list.map(([label, text]) => [h("dt", {}, label), h("dd", {}, text)]),
  );

export const avatar = (name, seat) =>
  h(`span.avatar.seat-${seat}`, { "aria-hidden": "true" }, [...name.replace(/^The /, "")][0]);

export function die(face) {
  const pips = Array.from({ length: face }, () => h("i"));
  return h(`span.die.face-${face}`, { role: "img", "aria-label": `Die: ${face}` }, pips);
}

// `draw` is given a function that closes the dialog.
export function dialog(title, draw) {
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() });
  const close = () => element.close();
  const dismiss = button("×", close, "quiet", { "aria-label": "Close" });
  fill(element, h("header", {}, h("h2", {}, title), dismiss), draw(close));
  document.body.append(element);
  element.showModal();
}

export function confirmFirst(question, detail, yes, action) {
  dialog(question, (close) => [
    h("p.hint", {}, detail),
    h(
      ".row",
      {},
      button("Not yet", close),
      button(yes, () => (close(), action()), "danger"),
    ),
  ]);
}

let toastTimer;
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  // As a popover it shows above an open dialog.
  element.showPopover?.();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    element.hidePopover?.();
    element.textContent = "";
  }, 4000);
}

export const listed = (names) => new Intl.ListFormat("en").format(names);
