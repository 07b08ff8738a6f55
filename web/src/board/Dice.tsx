import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../numbers";
import { paintOf } from "../skins/colours";
import { type Box, rectOf } from "../skins/layout";
import { Pips } from "../skins/pips";
import type { View } from "../view";
import { colourOf, type Stage } from "./scene";

export interface DieFace {
  face: number;
  player: number | null;
  isUsed?: boolean;
}

const PITCH = 1.2;

/** The room that some dice take. Four are drawn smaller than two. */
export function diceBox({ skin, layout }: Stage, count: number, player: number | null): Box | undefined {
  const at = skin.dice?.at(layout, player);
  const size = (at?.size ?? 0) * (count > 2 ? 0.85 : 1);
  return at && { x: at.x, y: at.y, w: size * (PITCH * (count - 1) + 1), h: size };
}

/** One die, around the origin and 100 across. */
function Die({ face, colour = "white", rollMs }: { face: number; colour?: string; rollMs?: number }) {
  const paint = paintOf(colour);
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!rollMs) return;
    const poses = range(5).map((step) => ({
      transform: `rotate(${(step - 4) * 100}deg) scale(${[0.6, 1.18, 0.88, 1.08, 1][step]})`,
    }));
    const animation = element.current?.animate(poses, { duration: rollMs, easing: "ease-out" });
    return () => animation?.cancel();
  }, [rollMs]);
  return (
    <g ref={element}>
      <rect x="-49" y="-44" width="100" height="101" rx="22" fill="#0004" />
      <rect x="-50" y="-50" width="100" height="100" rx="20" fill={paint.main} stroke={paint.dark} stroke-width="2" />
      <rect
        x="-47"
        y="-47"
        width="94"
        height="94"
        rx="17"
        fill="url(#paint-dome)"
        stroke="url(#paint-bevel)"
        stroke-width="4"
      />
      <Pips face={face} fill={paint.ink} />
    </g>
  );
}

interface Props {
  stage: Stage;
  view: View;
  dice: DieFace[];
  rollMs?: number;
  /** The dice wait for a tap. */
  invites?: boolean;
}

export function Dice({ stage, view, dice, rollMs, invites }: Props) {
  const box = diceBox(stage, dice.length, dice[0]?.player ?? null);
  if (!box || dice.length === 0) return null;
  return (
    <g>
      {invites && !stage.skin.dice?.label && (
        <rect
          {...rectOf(box, -box.h * 0.15)}
          rx={box.h * 0.33}
          fill="#fff"
          stroke={paintOf(colourOf(view, view.mover)).main}
          stroke-width={box.h * 0.11}
        />
      )}
      {range(dice.length).map((index) => {
        const { face = 1, player = null, isUsed } = dice[index] ?? {};
        const x = box.x - box.w / 2 + box.h * (0.5 + PITCH * index);
        const colour = stage.skin.dice?.coloured ? colourOf(view, player) : undefined;
        return (
          <g key={index} transform={`translate(${x} ${box.y}) scale(${box.h / 100})`} opacity={isUsed ? 0.35 : 1}>
            <Die face={face} colour={colour} rollMs={rollMs} />
          </g>
        );
      })}
    </g>
  );
}
