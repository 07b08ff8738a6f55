// Rolls and moves that the page makes for a person.

import { useEffect } from "preact/hooks";
import { peekAtTable, report, server, useConnection } from "../net/server";
import { useSettings } from "../settings";
import type { Peek, View } from "../view";
import { NO_DOUBLE } from "../words";
import { bearingOff } from "./bearing-off";
import type { Followed } from "./following";

/** Time to see what is about to happen, at normal speed. */
const PAUSE_MS = 600;
/** A play with more ways to enter it than this is left to the person. */
const MOST_PEEKS = 80;

/** The only legal move, if there is just one. Several orders of picks may make the same move. */
async function onlyMove(root: View, peek: Peek): Promise<string | undefined> {
  const moves = new Set<string>();
  const open = root.next.map((pick) => [pick]);
  for (let peeks = 0; peeks < MOST_PEEKS && moves.size < 2; peeks++) {
    const picks = open.pop();
    if (!picks) return [...moves][0];
    const view = await peek(picks);
    if (view.move !== null) moves.add(view.move);
    open.push(...view.next.map((pick) => [...picks, pick]));
  }
  return undefined;
}

export function useAutomaticPlay({ table, plies, queue }: Followed, isPicking: boolean): void {
  const { autoForced, autoRoll, autoBearOff, speed } = useSettings();
  const { epoch } = useConnection();
  const { state, awaiting, view } = table;
  const isReady = table.my_turn && queue.length === 0 && !isPicking;
  // The person has pressed Roll already, which first declined to double.
  const hasAskedToRoll = plies.at(-1)?.token === NO_DOUBLE;

  useEffect(() => {
    if (!isReady) return;
    let isWanted = true;
    async function act(): Promise<void> {
      if (awaiting === "roll" && !table.real_dice && (hasAskedToRoll || (autoRoll && !table.can_redo))) {
        await server.ask("roll", { state });
      }
      // After an undo, an automatic move would only undo the undo.
      if (awaiting !== "move" || table.can_redo) return;
      const peek = peekAtTable(state);
      let move = autoForced ? await onlyMove(view, peek) : undefined;
      if (autoBearOff) move ??= await bearingOff(table.game, view, peek);
      if (move !== undefined && isWanted) await server.ask("move", { state, move, sure: true });
    }
    const timer = setTimeout(() => act().catch(report), speed === 0 || hasAskedToRoll ? 0 : PAUSE_MS / speed);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [state, awaiting, isReady, autoForced, autoRoll, autoBearOff, epoch]);
}
