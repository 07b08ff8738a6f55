// Which place a pointer or an arrow key means.

import { type Box, distance, type Point } from "../skins/layout";

function covers(box: Box, point: Point, least = 0): boolean {
  const [across, down] = [Math.abs(point.x - box.x), Math.abs(point.y - box.y)];
  return across <= Math.max(box.w, least) / 2 && down <= Math.max(box.h, least) / 2;
}

function nearest<Site extends Box>(sites: Site[], cost: (site: Site) => number): Site | undefined {
  return sites.toSorted((a, b) => cost(a) - cost(b))[0];
}

/** The site under a point. Each of the `wanted` counts as at least `reach` across, and wins over the others. */
export function siteAt<Site extends Box & { id: string }>(
  sites: Site[],
  point: Point,
  wanted: string[] = [],
  reach = 0,
): Site | undefined {
  const away = (site: Site) => distance(site, point);
  const under = nearest(
    sites.filter((site) => covers(site, point)),
    away,
  );
  if (under && wanted.includes(under.id)) return under;
  const near = sites.filter((site) => wanted.includes(site.id) && covers(site, point, reach));
  return nearest(near, away) ?? under;
}

export const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The next site in a direction. One that is straight ahead is preferred to a nearer one off to the side. */
export function siteToward<Site extends Box>(sites: Site[], from: Box, { x, y }: Point): Site | undefined {
  const ahead = (site: Site) => (site.x - from.x) * x + (site.y - from.y) * y;
  const aside = (site: Site) => (site.x - from.x) * y - (site.y - from.y) * x;
  const gap = (site: Site) => Math.max(0, Math.abs(aside(site)) - (x === 0 ? site.w : site.h) / 2 + 50);
  const depth = (site: Site) => ahead(site) - (x === 0 ? site.h : site.w) / 2;
  // The last term breaks ties one way going up and the other going down, so that a step can be retraced.
  return nearest(
    sites.filter((site) => ahead(site) > 1),
    (site) => depth(site) + 3 * gap(site) + aside(site) / 1000,
  );
}
