import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { PlyText } from "../desk/PlyText";
import type { Ply } from "../messages";
import { NO_DOUBLE } from "../words";

/** For each move number, what each player did. */
function rowsOf(plies: Ply[], players: number): Map<number, Ply[][]> {
  const rows = new Map<number, Ply[][]>();
  for (const [index, ply] of plies.entries()) {
    const { player, token } = ply;
    // With nobody else to take a turn, the engine counts a whole game as one.
    const number = players === 1 ? index + 1 : ply.number;
    const row = rows.get(number) ?? Array.from({ length: players }, (): Ply[] => []);
    rows.set(number, row);
    if (token !== NO_DOUBLE) row[player - 1]?.push(ply);
  }
  return rows;
}

export function MoveList({ plies, players }: { plies: Ply[]; players: number }) {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [plies.length]);
  const rows = useMemo(
    () =>
      [...rowsOf(plies, players)].map(([number, turns]) => (
        <li key={number}>
          <span class="muted">{number}</span>
          {turns.map((turn, index) => (
            <span key={index}>{turn.flatMap((ply, index) => [<PlyText key={index} ply={ply} />, " "])}</span>
          ))}
        </li>
      )),
    [plies],
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="card move-list" ref={list} aria-label="Moves" tabIndex={0}>
      {plies.length === 0 && <p class="muted small">The moves will be listed here.</p>}
      <ol style={{ "--players": players }}>{rows}</ol>
    </section>
  );
}
