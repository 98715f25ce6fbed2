// A double tap is one tap. For a moment after a tap, a small unseen shield (taps.css) lies where
// the finger was, over whatever comes to be there. A tap anywhere else works at once.

const AFTER_A_TAP_MS = 450;
// What a slow reply has only just drawn under the finger cannot have been read yet.
const AFTER_A_REPLY_MS = 250;
const LAST_TAP = "johnville-tap";

const root = document.documentElement;
let [until, timer, isByKey] = [0, null, false];

function raise(milliseconds) {
  until = Math.max(until, Date.now() + milliseconds);
  root.classList.add("shielded");
  clearTimeout(timer);
  timer = setTimeout(lower, until - Date.now());
}

function lower() {
  until = 0;
  root.classList.remove("shielded");
}

function place(x, y, shape = "spot") {
  root.style.setProperty("--tap-x", `${x}px`);
  root.style.setProperty("--tap-y", `${y}px`);
  root.dataset.shield = shape;
}

export const shieldAgain = () => raise(AFTER_A_REPLY_MS);

function onClick(event) {
  if (!event.target.closest("button:not(.repeats), a, summary, [type=checkbox]")) return;
  // A click that a key makes has no count, and lands wherever the focus has moved to.
  if (event.detail === 0) {
    if (isByKey && Date.now() < until) return event.preventDefault(), event.stopPropagation();
    isByKey = event.isTrusted;
    place(0, 0, "none");
  } else {
    isByKey = false;
    place(event.clientX, event.clientY);
    sessionStorage.setItem(LAST_TAP, JSON.stringify([event.clientX, event.clientY, Date.now()]));
  }
  raise(AFTER_A_TAP_MS);
}

function onKey(event) {
  if (event.key !== "Enter" && event.key !== " ") isByKey = false;
  else if (event.repeat && event.key === "Enter") event.preventDefault();
}

// A menu's list is the browser's own, so the page cannot know where in it the finger was.
function onChange(event) {
  if (!(event.isTrusted && event.target.matches("select"))) return;
  place(0, 0, "page");
  raise(AFTER_A_REPLY_MS);
  setTimeout(() => root.dataset.shield === "page" && place(0, 0, "none"), AFTER_A_REPLY_MS);
}

export function guardTaps() {
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  addEventListener("input", () => (isByKey = false), true);
  addEventListener("change", onChange, true);
  // The tap may have been on the page before this one.
  const [x, y, at] = JSON.parse(sessionStorage.getItem(LAST_TAP)) ?? [];
  if (at) (place(x, y), raise(at + AFTER_A_TAP_MS - Date.now()));
}

// For a handler that takes time: its control is deaf until it has finished.
export const oneAtATime = (handle) => async (event) => {
  const control = event.currentTarget;
  if (control.ariaDisabled === "true") return;
  const work = handle(event);
  if (!(work instanceof Promise)) return;
  control.ariaDisabled = "true";
  await work.finally(() => (control.ariaDisabled = null));
};
