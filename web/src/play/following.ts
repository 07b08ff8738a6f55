// Follows a table, and turns its events into animations and speech.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Played } from "../board";
import type { Ply, Table, TableEvent } from "../messages";
import { reportTo, server, useConnection } from "../net/server";
import { recall, remember, useSettings } from "../settings";
import { announce, messageOf } from "../ui/notices";
import type { View } from "../view";
import { NO_DOUBLE } from "../words";

/** The pause between computers' plies at normal speed. */
const PACE_MS = 600;
const KEPT_SECRETS = 16;

export interface Followed {
  table: Table;
  plies: Ply[];
  queue: Played[];
  /** The last thing that happened, in words. */
  news: string;
  /** When the table came, for counting its clocks down. */
  receivedAt: number;
}

let animations = 0;

/** The server sends only the newest view, so those between the plies are made from it. */
function animationsOf(events: TableEvent[], first: View, last: View): Played[] {
  const plies = events.filter((event) => event.kind === "ply");
  let before = first;
  return plies.map(({ effects, pieces }, index) => {
    const next = plies[index + 1];
    const dice = next?.roll ? [] : effects.dice;
    const after = next
      ? { ...before, pieces, dice, unused_dice: dice, mover: next.player, next: [], buttons: [] }
      : last;
    const played = { id: ++animations, before, effects, after };
    before = after;
    return played;
  });
}

function wordsOf(event: TableEvent): string {
  if (event.kind === "ply") return event.token === NO_DOUBLE ? "" : event.effects.narration;
  return event.kind === "jump" ? "" : event.text;
}

function advance(old: Followed | undefined, pushed: Table, events: TableEvent[]): Followed {
  const isSamePosition =
    old?.table.state === pushed.state && JSON.stringify(old.table.view) === JSON.stringify(pushed.view);
  const table = isSamePosition ? { ...pushed, view: old.table.view } : pushed;
  const jumps = events.some(({ kind }) => kind === "jump") || (!isSamePosition && events.length === 0);
  const kept = jumps ? undefined : old;
  return {
    table,
    plies: [...(old?.plies.slice(0, table.log.kept) ?? []), ...table.log.plies],
    queue: kept ? [...kept.queue, ...animationsOf(events, kept.table.view, table.view)] : [],
    news: events.map(wordsOf).findLast(Boolean) ?? kept?.news ?? table.last?.narration ?? "",
    receivedAt: performance.now(),
  };
}

export async function takeSeat(player: number): Promise<void> {
  const { secret } = await server.ask("sit", { player });
  remember("secrets", [secret, ...(recall<string[]>("secrets") ?? [])].slice(0, KEPT_SECRETS));
}

export function useTable(id: string) {
  const { epoch } = useConnection();
  const { speed } = useSettings();
  const [followed, setFollowed] = useState<Followed>();
  const [problem, setProblem] = useState<string>();

  useLayoutEffect(() => {
    const stopListening = server.onPush((push) => {
      if (push.type === "closed" && push.table === id) setProblem(messageOf(push.why));
      if (push.type !== "table" || push.table.id !== id) return;
      for (const words of push.events.map(wordsOf).filter(Boolean)) announce(words);
      setFollowed((old) => advance(old, push.table, push.events));
    });
    return () => {
      stopListening();
      server.ask("leave", {}).catch(() => {});
    };
  }, []);

  useLayoutEffect(() => {
    const pace = speed === 0 ? 0 : Math.round(PACE_MS / speed);
    server
      .ask("join", { table: id, pace, secrets: recall<string[]>("secrets") })
      .then(() => setProblem(undefined), reportTo(setProblem));
  }, [epoch, speed]);

  function onSettled(id: Played["id"]): void {
    setFollowed((old) => old && { ...old, queue: old.queue.filter((played) => played.id !== id) });
  }
  return { followed, problem, onSettled };
}
