import type { Tuning } from "../messages";
import { Page } from "../ui/Page";
import { counted, titleOf } from "../words";
import "./tuning.css";

type Parameter = Tuning["parameters"][number];

function short(value: number): string {
  return String(Number(value.toPrecision(4)));
}

function Path({ parameter, rounds }: { parameter: Parameter; rounds: number }) {
  const { name, value, start, min, max, shift, path } = parameter;
  // The scale spans at least the perturbation, so that a tiny change does not look large.
  const values = [start - shift, start + shift, ...path.map(([, value]) => value)];
  const [low, high] = [Math.max(min, Math.min(...values)), Math.min(max, Math.max(...values))];
  const y = (value: number) => (100 * (high - value)) / (high - low);
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow clip">{name}</h2>
        <b>{value}</b>
      </div>
      <div class="path">
        <div class="muted small" aria-hidden="true">
          <span>{short(high)}</span>
          <span>{short(low)}</span>
        </div>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`${name} from ${start} to ${value}`}
        >
          <path d={`M0 ${y(start)}H100`} />
          <polyline points={path.map(([round, value]) => `${(100 * round) / rounds},${y(value)}`).join(" ")} />
        </svg>
      </div>
      <p class="muted small">
        The dashed line is its start, {start}. It may go from {min} to {max}.
      </p>
    </section>
  );
}

export function TuningScreen({ tuning, problem }: { tuning: Tuning; problem: string | null }) {
  const { game, done, rounds, conditions, options, parameters } = tuning;
  return (
    <Page title={`${titleOf(game)} tuning`} class="tuning">
      {problem && <p class="banner">{problem}</p>}
      <section class="card stack">
        <h2>
          {done} of {counted(rounds, "round")}
        </h2>
        <progress value={done} max={rounds} aria-label="Rounds played" />
        <p class="muted small">{conditions}</p>
        <textarea readOnly rows={3} value={options} aria-label="The values, as options of an engine" />
      </section>
      <div class="paths">
        {parameters.map((parameter) => (
          <Path key={parameter.name} parameter={parameter} rounds={rounds} />
        ))}
      </div>
    </Page>
  );
}
