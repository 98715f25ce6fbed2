// The feed of what has happened, which the shared screen can also speak.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { avatar, die } from "./pieces.js";

const SPOKEN = ["heckle", "speech"];
// A page slows with every line that it lays out, so older ones wait to be asked for.
const LINES_AT_ONCE = 150;

function lineElement(line, names) {
  const text = h("span", {}, line.text);
  if (SPOKEN.includes(line.kind)) {
    const name = names[line.seat];
    const bubble = h("p", {}, h("strong", {}, name), text);
    return h(`li.said.${line.kind}.seat-${line.seat}`, {}, avatar(name, line.seat), bubble);
  }
  const luck = { true: "good", false: "bad" }[line.good] ?? "";
  return h(`li.told-${line.kind}.${luck}`, {}, line.die && die(line.die), text);
}

function speak(line, person) {
  const utterance = new SpeechSynthesisUtterance(line.text);
  // Local voices only: the others send the text to somebody's server.
  const voices = speechSynthesis
    .getVoices()
    .filter((x) => x.localService && x.lang.startsWith("en"));
  if (voices.length > 0) utterance.voice = voices[line.seat % voices.length];
  Object.assign(utterance, person.voice);
  speechSynthesis.speak(utterance);
}

export function storyPane() {
  const list = h("ol", { role: "log", "aria-label": "The story so far" });
  const earlier = button("Show earlier lines", showEarlier, "quiet");
  const element = h(".story", { tabindex: 0 }, earlier, list);
  const told = [];
  let names;
  // The list holds the lines from this one on.
  let first = 0;
  let isFollowing = true;

  const drawn = (start, end) => told.slice(start, end).map((line) => lineElement(line, names));
  const follow = () => isFollowing && (element.scrollTop = element.scrollHeight);
  const noteScroll = () =>
    (isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 60);
  // Only the reader's own scrolling counts, not the jolt of a panel that changes size.
  for (const gesture of ["wheel", "touchmove", "keyup", "pointerup"]) {
    element.addEventListener(gesture, () => setTimeout(noteScroll, 250), { passive: true });
  }
  new ResizeObserver(follow).observe(element);

  function showEarlier() {
    const [start, top] = [Math.max(first - LINES_AT_ONCE, 0), list.firstChild];
    list.prepend(...drawn(start, first));
    [first, isFollowing, earlier.hidden] = [start, false, start === 0];
    top?.scrollIntoView();
  }

  element.show = ({ room, lines, lines_kept: kept }, isAloud) => {
    const isAllNew = kept > 0 && kept === told.length;
    names = room.play.names;
    told.length = kept;
    for (const line of lines) told.push(line);
    first = Math.min(first, kept);
    while (list.childElementCount > kept - first) list.lastChild.remove();
    const start = isFollowing ? Math.max(first, told.length - LINES_AT_ONCE) : first;
    for (; first < start; first++) list.firstChild?.remove();
    list.append(...drawn(Math.max(first, kept)));
    earlier.hidden = first === 0;
    for (const line of isAloud && isAllNew ? lines : []) {
      const person = room.seats[line.seat];
      if (SPOKEN.includes(line.kind) && person.voice) speak(line, person);
    }
    requestAnimationFrame(follow);
  };
  return element;
}
