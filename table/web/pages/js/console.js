// The GM's console. The server lists the controls and their fields, so the page knows no game.

import { button, form, submit } from "./controls.js";
import { coverButton, secret } from "./cover.js";
import { h } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { openMending } from "./mending.js";
import { confirmFirst, dialog } from "./overlays.js";
import { die } from "./pieces.js";

const ROWS = {
  dice: [".faces", ""],
  main: [".row", ""],
  seats: [".chips", "chip"],
  more: [".row", "small"],
  results: [".row", "small"],
};

// `send` takes a command, and resolves to whether the server accepted it.
export function gmConsole(table, send) {
  let [notes, openForm] = [[], null];
  let draft = { name: null, values: {} };

  function run(control, values, done = () => {}) {
    const move = control.command.move && { ...control.command.move, ...values };
    const go = async () => (await send({ ...control.command, move })) && done();
    const { question, detail, yes, if_any: keys } = control.confirm ?? {};
    if (question && (!keys || keys.some((key) => move[key]))) confirmFirst(question, detail, yes, go);
    else return go();
  }

  function formOf(control, done) {
    if (control.draft && control.draft !== draft.name) draft = { name: control.draft, values: {} };
    const changes = control.draft ? draft.values : {};
    const fields = fieldsOf(table, control.fields, control.command.move, changes);
    const finish = async () => run(control, await fields.read(), done);
    const element = form("stack", finish, fields.elements, submit(control.submit ?? control.label));
    return Object.assign(element, { read: fields.read });
  }

  async function tap(control) {
    if (control.with_form) {
      return run(control, { ...(await openForm.read()), ...control.command.move });
    }
    if (!control.fields) return run(control, {});
    const hasSecrets = control.fields.some((x) => x.options?.some((option) => option.secret));
    dialog(control.title ?? control.label, (close) => [
      control.hint && h("p.hint", {}, control.hint),
      hasSecrets && [coverButton(), notes.filter((x) => x.kind === "whisper").map(noteOf)],
      formOf(control, close),
    ]);
  }

  function buttonsIn(controls, place, look) {
    return controls
      .filter((control) => control.place === place)
      .map((control) => {
        const looks = [look, control.is_primary && "primary"];
        const content = control.face ? die(control.face) : control.label;
        return button(content, () => tap(control), looks.filter(Boolean).join("."));
      });
  }

  function panel({ title, notes: latestNotes, controls }) {
    const open = controls.find((control) => control.place === "form");
    [notes, openForm] = [latestNotes, open && formOf(open)];
    const rows = Object.entries(ROWS).map(([place, [row, look]]) => {
      const buttons = buttonsIn(controls, place, look);
      return buttons.length > 0 && h(row, {}, buttons);
    });
    const parts = [title && h("h2", {}, title), notes.map(noteOf), openForm, rows];
    return parts.flat().some(Boolean) && h(".stack", {}, parts);
  }

  const footer = ({ controls }) => [
    button("Mend", () => openMending(table, send), "quiet"),
    buttonsIn(controls, "footer", "quiet"),
  ];

  return { panel, footer };
}

const noteOf = ({ kind, text, secret: hidden }) =>
  h(`p.${kind}`, {}, kind === "whisper" ? h("strong", {}, text) : text, hidden && [" ", secret(hidden)]);
