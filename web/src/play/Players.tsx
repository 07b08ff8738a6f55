import { useEffect, useState } from "preact/hooks";
import { Badge } from "../desk/Badge";
import { factsOf } from "../desk/Facts";
import type { Table, TableSeat } from "../messages";
import { server, useAnswer } from "../net/server";
import { Icon } from "../ui/Icon";
import type { View } from "../view";
import { LEVELS } from "../words";
import { nameOf } from "./seats";

const LOW_TIME_MS = 20_000;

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
    <span class={`clock ${ms < LOW_TIME_MS ? "low" : ""}`} role="timer">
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
  /** No move is being animated. */
  isSettled: boolean;
  hasChoices: boolean;
}

/** Each player's chance to win, where the dice alone decide. It waits for the board, so as to give no roll away. */
function useChances(table: Table, isSettled: boolean, hasChoices: boolean): number[] | undefined {
  const showsChances = !hasChoices && table.outcome === null;
  const [chances, setChances] = useState<number[]>();
  const { state } = table;
  const asked = useAnswer(
    async () => (showsChances ? server.ask("chances", { state }) : undefined),
    [state, showsChances],
  );
  const fresh = asked.isFresh && isSettled ? asked.value?.chances : undefined;
  useEffect(() => void (fresh && setChances(fresh)), [fresh]);
  return showsChances ? chances : undefined;
}

export function Players({ table, view, active, receivedAt, isSettled, hasChoices }: Props) {
  const chances = useChances(table, isSettled, hasChoices);
  return (
    <ol class={`players of-${table.seats.length}`} aria-label="Players">
      {table.seats.map((seat, index) => {
        const side = view.players[index]?.name;
        const name = seat.mine ? seat.name : nameOf(table, index + 1);
        const chance = chances?.[index];
        const hasLeft = seat.has_left && table.outcome === null;
        const facts = factsOf(view, index + 1);
        const level = hasChoices && seat.level !== null && LEVELS[seat.level];
        // There is room for two notes. The side's name comes first, since the narration uses it.
        const showsSide = table.seats.length > 1 && side !== name && facts.length < (chances ? 1 : 2);
        const about = [showsSide && side, ...facts, facts.length === 0 && !seat.clock && level];
        const notes = [hasLeft && "has left", ...about];
        return (
          <li key={index} class={`player ${hasLeft ? "gone" : ""}`} aria-current={active === index + 1 || undefined}>
            <Badge game={table.game} view={view} player={index + 1} />
            <div class="grow">
              <p class="clip name">{name}</p>
              <p class="clip muted about">{notes.filter(Boolean).join(" · ")}</p>
            </div>
            {seat.taken && !seat.mine && (
              <span class="muted away" title="On a phone">
                <Icon name="phone" />
                <span class="unseen">on a phone</span>
              </span>
            )}
            {chance !== undefined && !seat.clock && (
              <span class="chance" title="Chance to win">
                {Math.round(100 * chance)}%<span class="unseen"> chance to win</span>
              </span>
            )}
            {seat.clock && <Clock clock={seat.clock} since={receivedAt} />}
          </li>
        );
      })}
    </ol>
  );
}
