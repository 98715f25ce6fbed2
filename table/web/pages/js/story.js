// The feed of what has happened, which the shared screen can also speak.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { avatar, die } from "./pieces.js";

const SPOKEN = ["heckle", "speech"];
// A page slows with every line that it lays out, so older ones wait to be asked for.
const LINES_AT_ONCE = 150;

// A roll stays in sight until the story is this many lines further on.
const PINNED_FOR = { own: 16, others: 3 };
const LINES_OF_CLOSING = 4;

const luckOf = (line) => ({ true: "good", false: "bad" })[line.good] ?? "";

function bidList(bids, names) {
  const shown = ({ seat, bid, dice, won }) =>
    h(`span.bid.seat-${seat}.${won ? "won" : ""}`, {}, `${names[seat]} `, h("b", {}, bid), dice.map(die));
  return h("span.bids", {}, bids.map(shown));
}

function lineElement(line, names) {
  const text = h("span", {}, line.text);
  if (SPOKEN.includes(line.kind)) {
    const name = names[line.seat];
    const bubble = h("p", {}, h("strong", {}, name), text);
    return h(`li.said.${line.kind}.seat-${line.seat}`, {}, avatar(name, line.seat), bubble);
  }
  const working = line.working && h("small.working", {}, line.working);
  const words = h(".words", {}, text, working, line.bids && bidList(line.bids, names));
  return h(`li.told-${line.kind}.${luckOf(line)}`, {}, line.die && die(line.die), words);
}

export const storyLines = (lines, names) => lines.map((line) => lineElement(line, names));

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
  const list = h("ol.lines", { role: "log", "aria-label": "The story so far" });
  const earlier = button("Show earlier lines", showEarlier, "quiet");
  const pinned = h(".pinned", { hidden: true, "aria-hidden": "true" });
  const element = h(".story", { tabindex: 0 }, pinned, earlier, list);
  const told = [];
  let names;
  // The list holds the lines from this one on.
  let first = 0;
  let isFollowing = true;

  const drawn = (start, end) => storyLines(told.slice(start, end), names);
  const noteScroll = () =>
    (isFollowing = element.scrollHeight - element.scrollTop - element.clientHeight < 60);
  // Only the reader's own scrolling counts, not the jolt of a panel that changes size.
  for (const gesture of ["wheel", "touchmove", "keyup", "pointerup"]) {
    element.addEventListener(gesture, () => setTimeout(noteScroll, 250), { passive: true });
  }
  new ResizeObserver(follow).observe(element);

  // At the end, the moment itself stays in sight. The lines after it only repeat the reveal.
  function follow() {
    if (!isFollowing) return;
    element.scrollTop = element.scrollHeight;
    const end = list.querySelector(".told-end")?.getBoundingClientRect();
    if (end) element.scrollTop += end.bottom + 8 - element.getBoundingClientRect().bottom;
  }

  const watcher = new IntersectionObserver(
    (changes) => {
      const { boundingClientRect: line, rootBounds: pane, intersectionRatio } = changes.at(-1);
      pinned.hidden = intersectionRatio > 0.9 || line.top >= pane.top;
    },
    { root: element, threshold: [0, 0.9] },
  );

  // A player's own roll, or else the latest, is shown at the top once its line scrolls away.
  function pinRoll(seat) {
    const rolls = (count) => told.slice(-count).filter((line) => line.working);
    const own = rolls(PINNED_FOR.own).findLast((line) => line.seat === seat);
    const roll = own ?? rolls(PINNED_FOR.others).at(-1);
    const item = roll && list.children[told.lastIndexOf(roll) - first];
    watcher.disconnect();
    if (!item) return (pinned.hidden = true);
    const whose = h("strong", {}, roll.seat === seat ? "You" : names[roll.seat]);
    fill(pinned, h(`p.${luckOf(roll)}`, {}, die(roll.die), h("span", {}, whose, `: ${roll.working}`)));
    watcher.observe(item);
  }

  // The last roll or two, the first line of the ending, and the latest news since, such as a mend.
  element.closing = () => {
    const shared = told.filter((line) => !SPOKEN.includes(line.kind) && line.kind !== "secret");
    const end = shared.findIndex((line) => line.kind === "end") + 1;
    const since = shared.slice(end).filter((line) => !["end", "hindsight"].includes(line.kind));
    return [...shared.slice(0, end), ...since.slice(-1)].slice(-LINES_OF_CLOSING);
  };

  function showEarlier() {
    const [start, top] = [Math.max(first - LINES_AT_ONCE, 0), list.firstChild];
    list.prepend(...drawn(start, first));
    [first, isFollowing, earlier.hidden] = [start, false, start === 0];
    top?.scrollIntoView();
  }

  element.show = ({ room, you, lines, lines_kept: kept }, isAloud) => {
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
    pinRoll(you?.seat);
    for (const line of isAloud && isAllNew ? lines : []) {
      const person = room.seats[line.seat];
      if (SPOKEN.includes(line.kind) && person.voice) speak(line, person);
    }
    requestAnimationFrame(follow);
  };
  return element;
}
