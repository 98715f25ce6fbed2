// The feed of what has happened, which the shared screen can also speak.

import { avatar, die, h } from "./dom.js";

const SPOKEN = ["heckle", "speech"];

function lineElement(line, names) {
  const text = h(line.struck ? "del" : "span", {}, line.text);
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
  const element = h(".story", { tabindex: 0 }, list);
  let isFollowing = true;
  const follow = () => isFollowing && (element.scrollTop = element.scrollHeight);
  const noteScroll = () =>
    (isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 60);
  // Only the reader's own scrolling counts, not the jolt of a panel that changes size.
  for (const gesture of ["wheel", "touchmove", "keyup", "pointerup"]) {
    element.addEventListener(gesture, () => setTimeout(noteScroll, 250), { passive: true });
  }
  new ResizeObserver(follow).observe(element);

  element.show = ({ room, lines, fresh_feed: isFresh }, isAloud) => {
    if (isFresh) list.replaceChildren();
    list.append(...lines.map((line) => lineElement(line, room.play.names)));
    for (const line of isAloud && !isFresh ? lines : []) {
      const person = room.seats[line.seat];
      if (SPOKEN.includes(line.kind) && person.voice) speak(line, person);
    }
    follow();
  };
  return element;
}
