import type { Tournament } from "../messages";
import { clamp } from "../numbers";
import { percent, signed } from "../words";

type Engine = Tournament["engines"][number];

/** A dot at `value` and a whisker each way, on a scale from 0 to 1. */
function ErrorBar({ value, error }: { value: number; error: number }) {
  const at = (share: number) => `${100 * clamp(share, 0, 1)}%`;
  return (
    <svg class="error-bar" aria-hidden="true">
      <line class="track" x1="1%" x2="99%" y1="50%" y2="50%" />
      <line class="even" x1="50%" x2="50%" y1="0" y2="100%" />
      <line x1={at(value - error)} x2={at(value + error)} y1="50%" y2="50%" />
      <circle cx={at(value)} cy="50%" r="5" />
    </svg>
  );
}

function Row({ engine }: { engine: Engine }) {
  const { name, score, score_error, elo, error, wins, draws, losses, forfeits } = engine;
  const counts = [
    `${wins}\u00a0won`,
    `${draws}\u00a0drawn`,
    `${losses}\u00a0lost`,
    forfeits > 0 && `${forfeits} by forfeit`,
  ];
  return (
    <tr>
      <th>
        {name}
        <p class="muted small">{counts.filter(Boolean).join(", ")}</p>
        {score !== null && <ErrorBar value={score} error={score_error ?? 0} />}
      </th>
      <td>
        {score === null ? "–" : percent(score)}
        {score_error !== null && <p class="muted small">±{percent(score_error)}</p>}
      </td>
      <td>
        {elo === null ? "–" : signed(elo, 0)}
        {error !== null && <p class="muted small">±{error.toFixed(0)}</p>}
      </td>
    </tr>
  );
}

export function Standings({ tournament }: { tournament: Tournament }) {
  return (
    <section class="card stack">
      <h2>Standings</h2>
      <table class="standings">
        <thead>
          <tr>
            <th>Engine</th>
            <th>Score</th>
            <th>Elo</th>
          </tr>
        </thead>
        <tbody>
          {tournament.engines.map((engine) => (
            <Row key={engine.name} engine={engine} />
          ))}
        </tbody>
      </table>
      <p class="muted small">Each bar is the score with its 95% margin. The upright line is 50%.</p>
      {tournament.remarks.map((remark) => (
        <p key={remark} class="small">
          {remark}
        </p>
      ))}
    </section>
  );
}

export function Sprt({ sprt }: { sprt: NonNullable<Tournament["sprt"]> }) {
  const { elo0, elo1, llr, lower, upper, accepted } = sprt;
  const at = (value: number) => `${100 * clamp((value - lower) / (upper - lower), 0, 1)}%`;
  return (
    <section class="card stack" aria-label="SPRT">
      <h2>SPRT</h2>
      <p>
        {accepted ? `${accepted} is accepted.` : "Not decided yet."} The log-likelihood ratio is{" "}
        <b>{llr === null ? "not known yet" : signed(llr, 2)}</b>.
      </p>
      <svg class="error-bar sprt" aria-hidden="true">
        <line class="track" x1="1%" x2="99%" y1="50%" y2="50%" />
        <line class="even" x1={at(0)} x2={at(0)} y1="0" y2="100%" />
        <line x1={at(0)} x2={at(llr ?? 0)} y1="50%" y2="50%" />
        <circle cx={at(llr ?? 0)} cy="50%" r="8" />
      </svg>
      <div class="row muted small">
        <span class="grow">
          {signed(lower, 2)}: H0, {elo0} Elo
        </span>
        <span>
          {signed(upper, 2)}: H1, {elo1} Elo
        </span>
      </div>
    </section>
  );
}
