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
