// What the GM's and the Boss's controls share.

import { bossControls } from "./boss.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { gmControls, mendScore } from "./gm.js";
import { confirmFirst, dialog } from "./overlays.js";
import { die } from "./pieces.js";
import { lengthMenu } from "./settings.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function consolePanel(rule, game, names, active, controls) {
  if (controls.stage !== "die") {
    return (game === "john" ? gmControls : bossControls)(rule, names, active, controls);
  }
  const faces = FACES.map((face) => button(die(face), () => rule("die", { face })));
  return h(".stack", {}, h("h2", {}, controls.die), h(".faces", {}, faces));
}

export function consoleFooter(rule, controls, names, unit, isOver) {
  const { can_undo: canUndo, length, scorers } = controls;
  const undo = button("Undo", () => rule("undo"), "quiet", { disabled: !canUndo });
  if (isOver) return canUndo && undo;
  const pace = () =>
    dialog("Pace", (close) => [
      h(
        "p.hint",
        {},
        "Bots pace themselves by this. The game ends only when you say so, or the rules do.",
      ),
      lengthMenu(unit, length, (value) => (rule("expect", { length: value }), close())),
    ]);
  const end = () =>
    confirmFirst("End the game?", "Every secret is revealed.", "End it", () => rule("call_time"));
  const mend =
    scorers?.length > 0 &&
    button("Mend a score", () => mendScore(rule, names, controls), "quiet.if-shown");
  return [undo, mend, button("Pace", pace, "quiet"), button("End game", end, "quiet")];
}
