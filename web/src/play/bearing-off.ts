// The play that is made for a person who has asked for it, once a race has come to bearing off.

import { trayOf } from "../board";
import { fact, type Peek, type View } from "../view";

/** The move that follows some picks with steps into the tray alone. */
async function intoTray(tray: string, picks: string[], view: View, peek: Peek): Promise<string | undefined> {
  if (view.move !== null) return view.move;
  for (const place of view.next) {
    if (!(await peek([...picks, place])).next.includes(tray)) continue;
    const longer = [...picks, place, tray];
    const move = await intoTray(tray, longer, await peek(longer), peek);
    if (move !== undefined) return move;
  }
  return undefined;
}

/** The play that bears a checker off with every die, if there is one and no checker can be hit any more. */
export async function bearingOff(game: string, view: View, peek: Peek): Promise<string | undefined> {
  const tray = view.mover === null ? undefined : trayOf(game, view.mover);
  if (tray === undefined || fact(view, "Race") === undefined || view.dice.length === 0) return undefined;
  return intoTray(tray, [], view, peek);
}
