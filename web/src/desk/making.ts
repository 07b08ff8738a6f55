// A move in the making, on any board that takes moves.

import { useState } from "preact/hooks";
import { type BoardProps, drawsButton, needsConfirming } from "../board";
import { isHarmless } from "../net/transport";
import { announce, messageOf } from "../ui/notices";
import type { Button, Peek, View } from "../view";

interface Source {
  game: string;
  /** The view without picks. It must be the same object for as long as the position stands. */
  view: View;
  peek: Peek;
  /** Resolves once the move is played or given up. */
  play: (move: string) => Promise<unknown>;
}

export interface Making {
  view: View;
  picks: string[];
  /** The view's buttons that the board does not draw. */
  buttons: Button[];
  /** Set while a whole play waits to be confirmed. */
  confirm?: () => void;
  press(button: string): void;
  /** Plays a typed move. False if it was refused. */
  play(move: string): Promise<boolean>;
  cancel(): void;
  /** Why the last pick or move was refused. */
  refusal?: string;
  boardProps: Pick<BoardProps, "game" | "view" | "picks" | "peek" | "onPick" | "onRefusedPick" | "onConfirm">;
}

interface State {
  base?: View;
  picks?: string[];
  view?: View;
  refusal?: string;
  isSent?: boolean;
}

const NO_PICKS: string[] = [];

export function useMaking({ game, view: base, peek, play: send }: Source): Making {
  const [stored, setState] = useState<State>({});
  const { picks = NO_PICKS, view = base, refusal, isSent } = stored.base === base ? stored : {};

  function refuse(error: unknown): void {
    if (isHarmless(error)) return;
    const refusal = messageOf(error);
    announce(refusal);
    setState((state) => ({ ...(state.base === base && state), base, refusal }));
  }

  const cancel = () => setState((state) => (state.base === base ? {} : state));

  async function play(move: string): Promise<boolean> {
    setState((state) => ({ ...(state.base === base && state), base, isSent: true }));
    try {
      await send(move);
      cancel();
      return true;
    } catch (error) {
      cancel();
      refuse(error);
      return false;
    }
  }

  function onPick(picks: string[], view: View): void {
    setState({ base, picks, view });
    if (view.move !== null && !needsConfirming(game, view)) void play(view.move);
  }

  function press(button: string): void {
    const longer = [...picks, button];
    peek(longer).then((view) => onPick(longer, view), refuse);
  }

  const { move } = view;
  const confirm = move !== null && needsConfirming(game, view) && !isSent ? () => void play(move) : undefined;
  const onRefusedPick = (place: string, picks: string[]) => void peek([...picks, place]).catch(refuse);
  return {
    view,
    picks,
    buttons: view.buttons.filter(({ id }) => !drawsButton(game, id)),
    confirm,
    press,
    play,
    cancel,
    refusal,
    boardProps: { game, view, picks, peek, onPick, onRefusedPick, onConfirm: confirm },
  };
}
