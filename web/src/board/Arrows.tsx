import { bearing, distance, translate } from "../skins/layout";
import type { View } from "../view";
import type { Arrow } from "./props";
import { freeSpot, type Stage, topSprite } from "./scene";

/** Arrows run from the piece that would move to where it would stand. The heaviest is on top. */
export function Arrows({ stage, view, arrows }: { stage: Stage; view: View; arrows: readonly Arrow[] }) {
  const { skin, layout } = stage;
  const ordered = arrows.toSorted((a, b) => (a.weight ?? 1) - (b.weight ?? 1));
  const boldness = Math.sqrt(layout.outer.w / 800);
  return (
    <g>
      {ordered.map(({ from, to, weight = 1, tone = "hint" }, index) => {
        const onPieces = skin.marks === "piece";
        const free = (place: string) => (onPieces ? freeSpot(stage, view.pieces, place, view.mover) : layout.at(place));
        const start = (onPieces && topSprite(stage, view.pieces, from, view.mover)) || free(from);
        const end = free(to);
        const half = (3.5 + 4.5 * weight) * boldness;
        const shared = { class: `arrow ${tone}`, opacity: 0.35 + 0.5 * weight };
        const key = `${from} ${to} ${index}`;
        if (from === to) {
          const place = layout.at(from);
          const r = onPieces ? (skin.radius ?? 46) + half : Math.min(place.w, place.h) / 2 - half;
          return <circle key={key} {...shared} cx={start.x} cy={start.y} r={r} fill="none" stroke-width={half * 1.3} />;
        }
        const tip = distance(start, end) - 4;
        const neck = tip - half * 4.4;
        const d = `M20 ${-half}H${neck}v${-half * 1.7}L${tip} 0 ${neck} ${half * 2.7}V${half}H20a1 1 0 0 1 0 ${-2 * half}`;
        return <path key={key} {...shared} d={d} transform={`${translate(start)} rotate(${bearing(start, end)})`} />;
      })}
    </g>
  );
}
