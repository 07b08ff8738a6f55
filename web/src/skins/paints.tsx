// The gradients and patterns of all skins. Most are clear shades of white and black, so they suit any colour.

import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { range } from "../numbers";

function stops(...list: [offset: number, colour: string, opacity: number][]) {
  return list.map(([offset, colour, opacity]) => (
    <stop key={offset} offset={offset} stop-color={colour} stop-opacity={opacity} />
  ));
}

/** Long wavering lines that meet themselves at the tile's edges. */
function grain() {
  return range(34).map((line) => {
    const y = 8 + line * 12 + 4 * Math.sin(line * 2.7);
    const sway = 9 * Math.sin(line * 0.5) + 3 * Math.sin(line * 1.9);
    return (
      <path
        key={line}
        d={`M0 ${y}q230 ${sway} 450 0t450 0`}
        stroke={line % 4 === 0 ? "#fff" : "#2a1405"}
        stroke-width={1.2 + ((line * 7) % 5) * 0.8}
        opacity={0.025 + ((line * 3) % 4) * 0.012}
      />
    );
  });
}

function Paints() {
  return (
    <svg class="board-paints" aria-hidden="true">
      <radialGradient id="paint-shadow">{stops([0.65, "#000", 0.42], [1, "#000", 0])}</radialGradient>
      <radialGradient id="paint-ball" cx=".36" cy=".3" r=".78">
        {stops([0, "#fff", 0.5], [0.42, "#fff", 0], [0.5, "#000", 0], [1, "#000", 0.42])}
      </radialGradient>
      <radialGradient id="paint-hollow" cy=".64" r=".66">
        {stops([0.35, "#1c0c02", 0], [0.75, "#1c0c02", 0.22], [1, "#1c0c02", 0.62])}
      </radialGradient>
      <radialGradient id="paint-vignette" r=".75">
        {stops([0.45, "#000", 0], [1, "#000", 0.26])}
      </radialGradient>
      <radialGradient id="paint-check">
        {stops([0.15, "#ff1a0a", 1], [0.55, "#f01808", 0.7], [1, "#d01000", 0])}
      </radialGradient>
      <linearGradient id="paint-dome" x2=".4" y2="1">
        {stops([0, "#fff", 0.2], [0.5, "#fff", 0], [0.51, "#000", 0], [1, "#2a1405", 0.14])}
      </linearGradient>
      <linearGradient id="paint-bevel" x2=".25" y2="1">
        {stops([0, "#fff", 0.36], [0.5, "#fff", 0], [0.51, "#000", 0], [1, "#000", 0.3])}
      </linearGradient>
      <linearGradient id="paint-groove" x2=".25" y2="1">
        {stops([0, "#000", 0.34], [0.55, "#000", 0], [0.56, "#fff", 0], [1, "#fff", 0.36])}
      </linearGradient>
      <linearGradient id="paint-ivory" y2=".12">
        {stops([0, "#f7efdd", 1], [0.3, "#fffefa", 1], [0.62, "#f8f0de", 1], [1, "#d9c7a3", 1])}
      </linearGradient>
      <linearGradient id="paint-ebony" y2=".12">
        {stops([0, "#433d3c", 1], [0.26, "#6a625f", 1], [0.58, "#3b3534", 1], [1, "#262120", 1])}
      </linearGradient>
      <pattern id="paint-grain" width="900" height="414" patternUnits="userSpaceOnUse">
        <g fill="none">{grain()}</g>
      </pattern>
    </svg>
  );
}

let installed = false;

/** Puts the paints in the document once, where every board finds them by id. */
export function usePaints(): void {
  useLayoutEffect(() => {
    if (installed) return;
    installed = true;
    render(<Paints />, document.body.appendChild(document.createElement("div")));
  }, []);
}
