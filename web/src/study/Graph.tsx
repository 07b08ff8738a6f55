import { paintOf } from "../board";
import type { Review } from "../messages";
import { clamp } from "../numbers";
import type { View } from "../view";
import { MARKS } from "../words";

interface Props {
  plies: Review["plies"];
  view: View;
  /** The index of the ply on the board, or -1. */
  current: number;
  onChoose: (index: number) => void;
}

/** Player 1's standing through the game. The move list does the same job for a keyboard. */
export function Graph({ plies, view, current, onChoose }: Props) {
  const last = Math.max(1, plies.length - 1);
  const x = (index: number) => (100 * index) / last;
  const y = (standing: number) => 96 - 92 * standing;
  const points = plies.map(({ standing }, index) => `${x(index)},${y(standing)}`).join(" ");
  const [first] = view.players;

  function choose(event: PointerEvent & { currentTarget: Element }): void {
    if (event.buttons !== 1) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    onChoose(clamp(Math.round(((event.clientX - left) / width) * last), 0, plies.length - 1));
  }
  return (
    <svg
      class="graph"
      role="img"
      aria-label={`Graph of how ${first?.name} stood through the game`}
      onPointerDown={choose}
      onPointerMove={choose}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${points} 100,100`} fill={paintOf(first?.colour).main} />
        <path class="even" d="M0 50H100" />
        <polyline points={points} />
        {current >= 0 && <path class="here" d={`M${x(current)} 0V100`} />}
      </svg>
      {plies.map(
        ({ judgement, standing }, index) =>
          judgement?.mark && (
            <circle key={index} class={MARKS[judgement.mark]?.tone} cx={`${x(index)}%`} cy={`${y(standing)}%`} r="4" />
          ),
      )}
    </svg>
  );
}
