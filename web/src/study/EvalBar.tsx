import { paintOf } from "../board";
import type { View } from "../view";

/** The evaluation as a bar. Player 1's share fills it from the left. */
export function EvalBar({ view, standing, text }: { view: View; standing: number | undefined; text: string }) {
  const [first, second, ...others] = view.players;
  const rest = paintOf(others.length === 0 ? second?.colour : undefined);
  return (
    <div class="eval" role="img" aria-label={`Evaluation for ${first?.name}: ${text || "none yet"}`}>
      <b>{text}</b>
      <div class={standing === undefined ? "idle" : ""} style={{ background: rest.main }}>
        <div style={{ background: paintOf(first?.colour).main, transform: `scaleX(${standing ?? 0.5})` }} />
      </div>
    </div>
  );
}
