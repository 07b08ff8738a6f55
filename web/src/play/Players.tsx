import { useEffect, useState } from "preact/hooks";
import { Badge } from "../desk/Badge";
import { factsOf } from "../desk/Facts";
import type { Table, TableSeat } from "../messages";
import type { View } from "../view";
import { LEVELS } from "../words";

const LOW_MS = 20_000;

function Clock({ clock, since }: { clock: NonNullable<TableSeat["clock"]>; since: number }) {
  const [, setTicks] = useState(0);
  const ms = Math.max(0, clock.ms - (clock.running ? performance.now() - since : 0));
  useEffect(() => {
    if (!clock.running || ms === 0) return;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), ms % 1000);
    return () => clearTimeout(timer);
  });
  const seconds = Math.ceil(ms / 1000);
  return (
    <span class={`clock ${ms < LOW_MS ? "low" : ""}`} role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}

interface Props {
  table: Table;
  /** The one that the board is showing, which trails the table's during an animation. */
  view: View;
  active: number | null;
  receivedAt: number;
  hasLevels: boolean;
}

export function Players({ table, view, active, receivedAt, hasLevels }: Props) {
  return (
    <ol class={`players of-${table.seats.length}`} aria-label="Players">
      {table.seats.map((seat, index) => {
        const side = view.players[index]?.name;
        const hasLeft = seat.has_left && table.outcome === null;
        const facts = factsOf(view, index + 1);
        const level = hasLevels && seat.level !== null && LEVELS[seat.level - 1];
        // There is room for two notes. The side's name comes first, since the narration uses it.
        const showsSide = table.seats.length > 1 && side !== seat.name && facts.length < 2;
        const about = [showsSide && side, ...facts, facts.length === 0 && !seat.clock && level];
        const notes = [hasLeft && "has left", ...about, seat.taken && !seat.mine && "on a phone"];
        return (
          <li key={index} class={`player ${hasLeft ? "gone" : ""}`} aria-current={active === index + 1 || undefined}>
            <Badge game={table.game} view={view} player={index + 1} />
            <div class="grow">
              <p class="clip name">{seat.name}</p>
              <p class="clip muted about">{notes.filter(Boolean).join(" · ")}</p>
            </div>
            {seat.clock && <Clock clock={seat.clock} since={receivedAt} />}
          </li>
        );
      })}
    </ol>
  );
}
