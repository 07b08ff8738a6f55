import type { Arrow } from "../board";
import type { Line } from "../messages";

/** The arrows of a line's first move. A step with one end, such as a new mark, is a ring. */
export function arrowsOfLine(line: Line | null | undefined, style: Pick<Arrow, "weight" | "tone">): Arrow[] {
  return (line?.arrows ?? []).flatMap((step) => {
    const [from, to] = [step.from ?? step.to, step.to ?? step.from];
    return from === null || to === null ? [] : [{ from, to, ...style }];
  });
}
