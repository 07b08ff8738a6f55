// The buttons on the board itself: the dice, undo, and the choice of a promotion.

import type { ComponentChildren } from "preact";
import { clamp } from "../numbers";
import { type Box, rectOf, translate, UNIT } from "../skins/layout";
import { awaitsRoll } from "../view";
import { type DieFace, diceBox } from "./Dice";
import type { Entry } from "./entry";
import type { BoardProps } from "./props";
import { colourOf, type Stage } from "./scene";

export interface Control extends Box {
  id: string;
  name: string;
  act(): void;
  art?: ComponentChildren;
  /** It is the next thing to do. */
  invites?: boolean;
}

function pill(box: Box, label: string) {
  return (
    <g class="pill">
      <rect {...rectOf(box)} rx={box.h / 2} />
      <text x={box.x} y={box.y} font-size={box.h * 0.52}>
        {label}
      </text>
    </g>
  );
}

/** The smallest box that holds two others. */
function boundingBox(a: Box, b: Box): Box {
  const [left, right] = [Math.min(a.x - a.w / 2, b.x - b.w / 2), Math.max(a.x + a.w / 2, b.x + b.w / 2)];
  const [top, bottom] = [Math.min(a.y - a.h / 2, b.y - b.h / 2), Math.max(a.y + a.h / 2, b.y + b.h / 2)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

function promotions({ skin, layout }: Stage, entry: Entry): Control[] {
  const { view } = entry;
  const buttons = view.buttons.filter(({ id }) => skin.pieceButtons?.includes(id));
  if (view.selected === null || buttons.length === 0) return [];
  const target = layout.at(view.selected);
  const step = target.y < layout.height / 2 ? UNIT : -UNIT;
  // Some rules promote in the middle of the board, where the column of choices must slide back to fit.
  const end = target.y + buttons.length * step;
  const top = target.y - (end - clamp(end, UNIT / 2, layout.height - UNIT / 2));
  const cancel = { id: "cancel", label: "Cancel" };
  return [...buttons, cancel].map(({ id, label }, index) => {
    const box = { ...target, y: top + index * step };
    const isCancel = id === cancel.id;
    const art = (
      <g transform={translate(box)} class="choice">
        <circle r={isCancel ? 28 : 48} />
        {isCancel ? (
          <path d="M-10-10 10 10M10-10-10 10" stroke="#3a3029" stroke-width="6" stroke-linecap="round" />
        ) : (
          <g transform="scale(.82)">
            <skin.Piece kind={id} colour={colourOf(view, view.mover)} variety={0} />
          </g>
        )}
      </g>
    );
    return { ...box, id, name: label, art, act: () => (isCancel ? entry.cancel() : entry.pickButton(id)) };
  });
}

function diceControl(props: BoardProps, stage: Stage, entry: Entry, dice: DieFace[]): Control[] {
  const { view, onRoll, onConfirm } = props;
  const box = diceBox(stage, dice.length || 2, view.mover);
  if (!box) return [];
  const room = { ...box, w: box.w + box.h * 0.4, h: box.h * 1.4, id: "dice" };
  const button = stage.skin.dice?.button;
  const rollByButton = button && entry.isOpen && view.next.includes(button) && (() => entry.pickButton(button));
  const roll = awaitsRoll(view) ? onRoll : rollByButton;
  if (roll) {
    const label = stage.skin.dice?.label;
    const labelBox = label && { x: box.x + label.x, y: box.y + label.y, w: box.h * 1.7, h: box.h * 0.62 };
    const art = dice.length === 0 ? pill(box, "Roll") : labelBox && pill(labelBox, "Roll");
    return [
      { ...(labelBox ? boundingBox(room, labelBox) : room), id: "dice", name: "Roll", act: roll, invites: true, art },
    ];
  }
  if (stage.skin.entry !== "steps" || !entry.isOpen || dice.length === 0) return [];
  if (view.move !== null) {
    const art = pill({ ...box, w: Math.max(box.w, box.h * 2.4) }, "Done");
    return onConfirm ? [{ ...room, name: "Done: confirm the play", act: onConfirm, art }] : [];
  }
  const faces = dice.map(({ face, isUsed }) => (isUsed ? `${face} used` : face)).join(", ");
  return [{ ...room, name: `Dice: ${faces}. Swap them`, act: () => entry.swapDice() }];
}

function undoControl(stage: Stage, entry: Entry): Control[] {
  const dice = diceBox(stage, 2, entry.view.mover);
  if (stage.skin.entry !== "steps" || !dice || entry.picks.length < 2) return [];
  // It lies where the other player's dice would.
  const across = diceBox(stage, 2, entry.view.mover === 1 ? 2 : 1) ?? dice;
  const box = { ...across, w: across.h * 2.4 };
  const art = <g class="quiet">{pill(box, "Undo")}</g>;
  return [{ ...box, h: box.h * 1.4, id: "undo", name: "Undo a step", art, act: () => entry.cancel() }];
}

export function controlsOf(props: BoardProps, stage: Stage, entry: Entry, dice: DieFace[]): Control[] {
  if (!props.interactive || props.onPlace) return [];
  const picking = entry.isOpen ? [...promotions(stage, entry), ...undoControl(stage, entry)] : [];
  return [...diceControl(props, stage, entry, dice), ...picking];
}
