import type { Effects } from "../view";
import type { Arrow } from "./props";
import { endsOf, hitsVictim } from "./stacks";

/** The arrows that show a move: one for each slide or hop, one for a whole walk, and a ring for a pit or a new piece. */
export function arrowsOf({ effects }: Effects, style: Pick<Arrow, "weight" | "tone"> = {}): Arrow[] {
  const { starts, ends } = endsOf(effects);
  const [start = ends[0], end] = [starts[0], ends[0]];
  const first = effects.find((effect) => !hitsVictim(effect));
  if (!first || start === undefined || end === undefined) return [];
  if (first.kind === "sow" || first.from === undefined) return [{ from: start, to: start, ...style }];
  if (first.kind === "step") return [{ from: start, to: end, ...style }];
  return effects.flatMap((effect) => {
    const { from, to } = effect;
    return from && to && from !== to && !hitsVictim(effect) ? [{ from, to, ...style }] : [];
  });
}
