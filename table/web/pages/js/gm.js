// The GM's rulings in Everyone is John. A deed's are gathered here and sent together.

import { LONGEST, button, field, form, input, picker, submit, toggle } from "./controls.js";
import { coverButton, secret } from "./cover.js";
import { h } from "./dom.js";
import { confirmFirst, dialog } from "./overlays.js";
import { described } from "./pieces.js";

const FLAGS = {
  hurt: "Hurt",
  knocked_out: "Knocked out",
  dull: "Dull stretch",
  fatal: "John dies",
  time_called: "Call time",
};

function sceneForm(rule, done = () => {}) {
  const text = input("scene", LONGEST.speech);
  const send = () => (rule("scene", { text: text.value.trim() || null }), done());
  return form(
    "stack",
    send,
    field("A line for the screens (optional)", text),
    submit("Scene described"),
  );
}

export function mendScore(rule, names, { scorers, obsessions }) {
  const detail = "It costs the points of one fulfilment. Only those who lose them are told.";
  dialog("Take back a fulfilment", (close) => {
    const options = scorers.map((seat) => [seat, described(names[seat], obsessions[seat])]);
    const confirm = submit("Take it back", "danger");
    const whose = picker("Whose", options, null, "tiles.if-shown", () => (confirm.disabled = false));
    confirm.disabled = true;
    const send = () => (close(), rule("unfulfil", { seat: whose.value }));
    return form("stack", send, h("p.hint", {}, detail), coverButton(), whose, confirm);
  });
}

export function gmControls(rule, names, active, deed) {
  if (deed.stage === "wait") return null;
  if (deed.stage === "scene") {
    return h(".stack", {}, h("h2", {}, "Tell them where John wakes up"), sceneForm(rule));
  }
  const name = names[active];
  const flags = Object.entries(FLAGS).map(([key, label]) => [key, toggle(label)]);
  const holders = names.map((holder, seat) =>
    toggle(described(holder, secret(deed.obsessions[seat])), `holder.seat-${seat}`),
  );

  function close() {
    const ruled = Object.fromEntries(flags.map(([key, flag]) => [key, flag.isOn]));
    const fulfilled = holders.flatMap((holder, seat) => (holder.isOn ? [seat] : []));
    const send = () => rule("close_deed", { ...ruled, fulfilled });
    if (!ruled.fatal && !ruled.time_called) return send();
    confirmFirst(
      "End the game?",
      "This deed is scored, and every secret is revealed.",
      "End it",
      send,
    );
  }

  const results = [
    h("p.eyebrow", {}, "Obsession fulfilled for"),
    h(".holders", { role: "group", "aria-label": "Obsession fulfilled for" }, holders),
    h(
      ".chips",
      { role: "group", "aria-label": "What else came of it" },
      flags.map(([, x]) => x),
    ),
  ];
  const whisper =
    deed.reminder &&
    h("p.whisper", {}, h("strong", {}, `${name} whispers: `), secret(deed.reminder));

  if (deed.stage === "rolled") {
    const amend = () => rule("roll", { skilled: !deed.skilled, amend: true });
    const other = button(`It was ${deed.skilled ? "unskilled" : "skilled"}`, amend);
    const title = h("h2", {}, `${name} ${deed.failed ? "failed" : "succeeded"}. What came of it?`);
    const actions = h(".row.actions", {}, other, button("Finish the deed", close, "primary"));
    return h(".stack", {}, title, !deed.failed && whisper, results, actions);
  }

  const roll = (skilled) => () => rule("roll", { skilled });
  const noRoll = () =>
    dialog("No roll. What came of it?", (dismiss) =>
      h(
        ".stack",
        {},
        coverButton(),
        whisper && whisper.cloneNode(true),
        results,
        button("Finish the deed", () => (dismiss(), close()), "primary"),
      ),
    );
  const newScene = () => dialog("A new scene", (dismiss) => sceneForm(rule, dismiss));
  return h(
    ".stack",
    {},
    h("h2", {}, deed.said ? `Rule on ${name}'s deed` : `What does ${name} have John do?`),
    whisper,
    h("p.hint", {}, `${name}'s skills: `, secret(deed.skills.join(", "))),
    h(
      ".row",
      {},
      button("Skilled", roll(true), "primary"),
      button("Unskilled", roll(false), "primary"),
      button("No roll", noRoll),
    ),
    h(
      ".row",
      {},
      deed.is_bot && button("Spring a challenge", () => rule("challenge"), "small"),
      button("New scene", newScene, "small"),
    ),
  );
}
