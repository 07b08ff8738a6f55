// The pieces that are on their way during one beat.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../numbers";
import { between, distance } from "../skins/layout";
import type { Spot } from "../skins/skin";
import type { Effect, Piece, View } from "../view";
import type { Beat } from "./playback";
import { colourOf, type Stage, spritesOn } from "./scene";
import { apply, hitsVictim } from "./stacks";

const ARCS = ["hop", "step", "sow"];
const ARC_POINTS = 8;

function pose({ x, y, scale }: Spot, grown = 1): Keyframe {
  return { transform: `translate(${x}px, ${y}px) scale(${scale * grown})` };
}

function keyframes(stage: Stage, effect: Effect, from: Spot | undefined, to: Spot | undefined): Keyframe[] {
  if (!from || !to) return from ? [pose(from), pose(from, 0)] : to ? [pose(to, 0.2), pose(to, 1.12), pose(to)] : [];
  if (distance(from, to) < 1) return [pose(to), pose(to, 1.3), pose(to)];
  const path = stage.skin.path?.(effect, stage.layout);
  if (path)
    return [from, ...path.slice(1, -1).map((point) => ({ ...point, scale: to.scale })), to].map((at) => pose(at));
  if (!ARCS.includes(effect.kind)) return [pose(from), pose(to)];
  return range(ARC_POINTS + 1).map((index) => {
    const share = index / ARC_POINTS;
    const height = Math.sin(share * Math.PI);
    const { x, y } = between(from, to, share);
    return pose({ x, y: y - 20 * height, scale: from.scale + (to.scale - from.scale) * share }, 1 + 0.18 * height);
  });
}

interface FlightProps {
  frames: Keyframe[];
  delay: number;
  duration: number;
  children: ComponentChildren;
}

function Flight({ frames, delay, duration, children }: FlightProps) {
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    const animation = element.current?.animate(frames, { delay, duration, easing: "ease-in-out", fill: "both" });
    return () => animation?.cancel();
  }, [frames, delay, duration]);
  return <g ref={element}>{children}</g>;
}

interface Props {
  stage: Stage;
  view: View;
  /** As they stood before the beat. */
  pieces: Piece[];
  beat: Beat;
}

export function Flights({ stage, view, pieces, beat }: Props) {
  const after = beat.effects.reduce(apply, pieces);
  const victims = beat.effects.filter(hitsVictim);
  const movers = beat.effects.filter((effect) => !hitsVictim(effect));
  const half = beat.ms / 2;
  const flights = [...victims, ...movers].flatMap((effect) => {
    const { from, to, piece, becomes = piece, owner, count } = effect;
    const topmost = (among: Piece[], place: string | undefined, kind: string) => {
      const sprites = place === undefined ? [] : spritesOn(stage, among, place);
      return sprites.filter((sprite) => sprite.kind === kind && sprite.owner === owner).slice(-count);
    };
    const [starts, ends] = [topmost(pieces, from, piece), topmost(after, to, becomes)];
    const waits = hitsVictim(effect) && movers.length > 0;
    const hurries = !hitsVictim(effect) && victims.some((victim) => victim.to !== undefined);
    return range(count).map((index) => (
      <Flight
        key={`${from} ${to} ${owner} ${index}`}
        frames={keyframes(stage, effect, starts[index], ends[index])}
        delay={waits ? half : 0}
        duration={waits || hurries ? half : beat.ms}
      >
        <stage.skin.Piece
          kind={from === to ? becomes : piece}
          colour={colourOf(view, owner)}
          variety={(ends[index] ?? starts[index])?.variety ?? 0}
        />
      </Flight>
    ));
  });
  return <g>{flights}</g>;
}
