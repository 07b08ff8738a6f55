// What takes the main button's place when the table waits for something other than a move.

import type { Table } from "../messages";
import { isHost, report, server } from "../net/server";
import { redirect } from "../route";
import { Action } from "../ui/buttons";
import { capital, counted, scoreText, verdict } from "../words";
import { takeSeat } from "./following";
import { freeSeats, nameOf } from "./seats";

/** The level of our engine when it takes over from one that failed. */
const STAND_IN_LEVEL = 5;

export function Outcome({ table, onReview }: { table: Table; onReview: () => void }) {
  const { seats, outcome, result, state } = table;
  const names = seats.map(({ name }) => name);
  const scores = result ?? outcome?.scores ?? [];
  const goesOn = table.awaiting === "next-game";

  async function rematch(): Promise<void> {
    redirect("play", table.rematch ?? (await server.ask("rematch", {})).table);
  }
  return (
    <section class="card stack outcome" aria-label="Result">
      <div>
        <h2>{verdict(names, scores)}</h2>
        <p class="small">{capital(outcome?.why ?? "")}</p>
        {!goesOn && seats.length > 1 && (
          <ul class="small series" aria-label="Running score">
            {seats.map(({ name, series }, index) => (
              <li key={index}>
                {name} <b>{scoreText(series)}</b>
              </li>
            ))}
          </ul>
        )}
      </div>
      <div class="row even">
        {goesOn && seats.some(({ mine }) => mine || isHost()) && (
          <button type="button" class="primary" onClick={() => server.ask("next-game", { state }).catch(report)}>
            Next game
          </button>
        )}
        {!goesOn && (isHost() || table.rematch) && (
          <button type="button" class="primary" onClick={() => rematch().catch(report)}>
            {table.rematch ? "Go to the rematch" : seats.length > 1 ? "Rematch" : "Play again"}
          </button>
        )}
        {isHost() && <Action icon="graph" label="Review" onClick={onReview} />}
      </div>
    </section>
  );
}

export function OfferPrompt({ table }: { table: Table }) {
  const { offer, player } = table;
  if (!offer || player === null) return null;
  const what = offer.kind === "draw" ? "a draw" : `to resign for ${counted(offer.points, "point")} (${offer.stake})`;
  const isShared = table.seats.filter(({ mine }) => mine).length > 1;
  const answer = (accept: boolean) => server.ask("answer", { player, accept }).catch(report);
  return (
    <section class="banner stack" aria-label="Offer">
      <p>
        {nameOf(table, offer.from)} offers {what}. {isShared ? `${nameOf(table, player)}, do` : "Do"} you accept?
      </p>
      <div class="row even">
        <button type="button" class="primary" onClick={() => answer(true)}>
          Accept
        </button>
        <button type="button" onClick={() => answer(false)}>
          Play on
        </button>
      </div>
    </section>
  );
}

export function Trouble({ trouble }: { trouble: string }) {
  return (
    <div class="banner stack" role="alert">
      <p class="small">{capital(trouble)}</p>
      {isHost() && (
        <div class="row even">
          <button type="button" class="primary" onClick={() => server.ask("retry", {}).catch(report)}>
            Try again
          </button>
          <button type="button" onClick={() => server.ask("retry", { level: STAND_IN_LEVEL }).catch(report)}>
            Use ours
          </button>
        </div>
      )}
    </div>
  );
}

export function SeatPrompt({ table }: { table: Table }) {
  return (
    <>
      <p class="note">Take a seat to play, or just watch.</p>
      <div class="row even">
        {freeSeats(table).map((player) => (
          <button key={player} type="button" class="primary seat" onClick={() => takeSeat(player).catch(report)}>
            <span class="clip">Sit as {nameOf(table, player)}</span>
          </button>
        ))}
      </div>
    </>
  );
}
