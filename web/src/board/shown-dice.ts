import type { Skin } from "../skins/skin";
import type { Effects } from "../view";
import type { DieFace } from "./Dice";
import type { Playback } from "./playback";

/** The dice to draw: a roll under way, the view's own, or those that were left lying. */
export function shownDice(skin: Skin, playback: Playback, lastMove: Effects | undefined, swapped: boolean): DieFace[] {
  const { frame, roll } = playback;
  const { dice, unused_dice, mover } = frame.view;
  const lying = (faces: number[], player: number | null) => faces.map((face) => ({ face, player }));
  if (roll && frame.move?.effects.dice === roll.faces && dice.length === 0) return lying(roll.faces, roll.player);
  if (dice.length === 0) {
    const resting = skin.dice?.resting;
    const last = lastMove?.dice.length ? lastMove.dice : undefined;
    if (skin.entry === "steps" || !(resting || last)) return [];
    const faces = last ?? roll?.faces ?? resting ?? [];
    return lying(faces, faces.join() === roll?.faces.join() ? roll.player : null);
  }
  if (skin.entry !== "steps") return lying(dice, mover);
  // A double is played four times, and the dice are used from the left.
  const faces = dice[0] === dice[1] ? [...dice, ...dice] : swapped ? dice.toReversed() : dice;
  return faces.map((face, index) => {
    const later = faces.slice(index).filter((other) => other === face).length;
    const isUsed = later > unused_dice.filter((other) => other === face).length;
    return { face, player: mover, isUsed };
  });
}
