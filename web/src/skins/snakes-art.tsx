// Snakes and ladders between any two points.

import { range } from "../numbers";
import { bearing, between, distance, type Point, polyline, translate } from "./layout";

const SKINS = [
  ["#58a846", "#245c1c", "#e3f0a0"],
  ["#e9803a", "#83390c", "#ffe2a0"],
  ["#9a66cc", "#4b2872", "#f0d7ff"],
  ["#2aa5a8", "#0e5557", "#c9f5e6"],
  ["#dd5f86", "#7d2040", "#ffdbe2"],
] as const;

/** Points along a snake's back, from its head to its tail. */
export function spine(head: Point, tail: Point): Point[] {
  const length = distance(head, tail);
  const bends = Math.max(2, Math.round(length / 125));
  const sway = Math.min(27, length / 8) * (head.x > tail.x ? 1 : -1);
  const steps = Math.ceil(length / 8);
  return range(steps + 1).map((step) => {
    const share = step / steps;
    const { x, y } = between(head, tail, share);
    const aside = (sway * Math.sin(share * bends * Math.PI)) / length;
    return { x: x - (tail.y - head.y) * aside, y: y + (tail.x - head.x) * aside };
  });
}

export function Snake({ head, tail, variety }: { head: Point; tail: Point; variety: number }) {
  const [body, edge, spots] = SKINS[variety % SKINS.length] ?? SKINS[0];
  const back = spine(head, tail);
  const girth = (index: number) => {
    const share = index / (back.length - 1);
    return 13 * Math.min(0.75 + share * 1.5, 1) * Math.min(1, (1.02 - share) * 2.6) ** 0.75;
  };
  const flank = (side: number) =>
    back.map((point, index) => {
      const angle = (bearing(back[index - 1] ?? point, back[index + 1] ?? point) * Math.PI) / 180;
      return { x: point.x - Math.sin(angle) * girth(index) * side, y: point.y + Math.cos(angle) * girth(index) * side };
    });
  const points = polyline([...flank(1), ...flank(-1).reverse()]);
  return (
    <g stroke-linejoin="round" stroke-linecap="round">
      <polygon points={points} transform="translate(3 5)" fill="#0002" />
      <polygon points={points} fill={body} stroke={edge} stroke-width="2.5" />
      {back.map(({ x, y }, index) => {
        const r = girth(index) * (index % 4 === 0 ? 0.5 : 0.22);
        return index > 2 && index % 2 === 0 && <circle key={`${x} ${y}`} cx={x} cy={y} r={r} fill={spots} />;
      })}
      <g transform={`${translate(head)} rotate(${bearing(back[2] ?? tail, head)})`}>
        <path d="M22 0h11l6-5m-6 5 6 5" fill="none" stroke="#d92b2b" stroke-width="2.8" />
        <path d="M-15-9C-8-22 12-17 22-7q5 7 0 14C12 17-8 22-15 9" fill={body} stroke={edge} stroke-width="2.5" />
        {[-8, 8].map((y) => (
          <g key={y}>
            <circle cx="3" cy={y} r="6" fill="#fff" stroke={edge} stroke-width="1.5" />
            <circle cx="4.5" cy={y * 0.92} r="3" fill="#222" />
          </g>
        ))}
      </g>
    </g>
  );
}

export function Ladder({ foot, top }: { foot: Point; top: Point }) {
  const length = distance(foot, top);
  const rungs = Math.max(2, Math.round(length / 30));
  const across = range(rungs).map((rung) => `M${((rung + 0.5) * length) / rungs}-15v30`);
  const d = `${across.join("")}M-6-15H${length + 6}M-6 15H${length + 6}`;
  const transform = `${translate(foot)} rotate(${bearing(foot, top)})`;
  return (
    <g fill="none" stroke-linecap="round">
      <path d={d} transform={`translate(3 5) ${transform}`} stroke="#0002" stroke-width="9" />
      <path d={d} transform={transform} stroke="#74481c" stroke-width="9" />
      <path d={d} transform={transform} stroke="#e2b068" stroke-width="5" />
    </g>
  );
}
