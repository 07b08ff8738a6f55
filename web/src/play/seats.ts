// Who sits where at a table.

import type { Table } from "../messages";
import { isHost } from "../net/server";

/** A lone person with no name is "You", which suits neither a sentence about them nor another person's screen. */
export function nameOf(table: Table, player: number | null): string {
  const index = (player ?? 0) - 1;
  const name = table.seats[index]?.name;
  return (name === "You" ? table.view.players[index]?.name : name) ?? "";
}

/** The players for whom this page acts. */
export function ownPlayers(table: Table): number[] {
  return table.seats.flatMap(({ mine, has_left }, index) => (mine && !has_left ? [index + 1] : []));
}

/** The seats that a guest could take. */
export function freeSeats(table: Table): number[] {
  if (isHost() || table.seats.some(({ mine }) => mine)) return [];
  return table.seats.flatMap(({ kind, taken }, index) => (kind === "person" && !taken ? [index + 1] : []));
}
