// The server's questions. It lists the choices, so the page knows no rule.

import { LONGEST, button, field, form, input, picker, submit } from "./controls.js";
import { h } from "./dom.js";
import { avatar, die, odds, tags } from "./pieces.js";

export const choiceContent = (choice) => [
  h("span", {}, choice.label),
  tags(choice.tags),
  odds(choice.odds),
];

// `names` is given when the GM answers for the players at a table with one screen.
export function promptPanel(send, turn, asked, names) {
  // Bids are typed in together, so that a slip can be mended. All else comes one at a time.
  const prompts = asked[0].kind === "number" ? asked : asked.slice(0, 1);
  const answer = (prompt, fields) => send("answer", { turn, seat: prompt.seat, ...fields });
  const owner = ({ seat }) => names && h("p.owner", {}, avatar(names[seat], seat), names[seat]);
  const heading = (prompt) => [
    h("h2", {}, prompt.die && die(prompt.die), prompt.title),
    prompt.detail && h("p.hint", {}, prompt.detail),
    !names && tags(prompt.tags),
  ];
  const [first] = prompts;

  if (first.kind === "list") {
    const choice = (x) =>
      button(choiceContent(x), () => answer(first, { value: x.value }), x.is_own ? "choice.is-own" : "choice");
    return h(".stack.prompt", {}, owner(first), heading(first), first.choices.map(choice));
  }

  const confirm = submit(names && first.confirm === "Seal" ? "Reveal the bids" : first.confirm);
  const check = () => (confirm.disabled = !entries.every((entry) => entry.read()));
  const entries = prompts.map((prompt) => entryFor(prompt, names, () => check()));
  check();
  return form(
    "stack.prompt",
    () => entries.forEach((entry, at) => answer(prompts[at], entry.read())),
    heading(first),
    prompts.map((prompt, at) => [owner(prompt), entries[at].parts]),
    confirm,
  );
}

function entryFor(prompt, isOneScreen, onchange) {
  const options = prompt.choices.map((choice) => [choice.value, choice.label]);
  // The last number on offer would tell a secret Willpower, so a covered row runs on past it.
  for (let x = options.length; isOneScreen && x <= prompt.seems_up_to; x++) {
    options.push([x, String(x)]);
  }
  const stakes = prompt.stakes ?? [];
  const labelled = options.map(([value, label]) => {
    const figure = stakes[value]?.figure;
    return [value, figure ? [label, " ", h("small", {}, figure)] : label];
  });
  const stake = h("p.stake", { role: "status" });
  const written = input("secret", LONGEST.name, {
    oninput: () => (choices.pick(null), onchange()),
  });
  const kind = prompt.kind === "number" ? "numbers" : "chips";
  const choices = picker(
    prompt.title,
    labelled,
    options.length === 1 && !prompt.writable ? options[0][0] : null,
    kind,
    (value) => {
      [written.value, stake.textContent] = ["", stakes[value]?.text ?? ""];
      onchange();
    },
  );
  for (const decoy of [...choices.children].slice(prompt.choices.length)) {
    decoy.classList.add("if-covered");
  }

  function read() {
    if (written.value.trim()) return { text: written.value };
    return choices.value === null ? null : { value: choices.value };
  }

  const own = prompt.writable && field("Or write your own", written);
  return { read, parts: [choices, stakes.length > 0 && stake, own] };
}
