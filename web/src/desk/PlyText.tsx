import type { Ply } from "../messages";
import { moveText, NO_DOUBLE } from "../words";

/** A ply in a list. A roll is drawn as its dice. */
export function PlyText({ ply: { token, text, roll } }: { ply: Ply }) {
  if (!roll || !/^r\d+$/.test(text)) return <>{token === NO_DOUBLE ? "no double" : moveText(text)}</>;
  return (
    <span class="faces">
      <span class="unseen">roll </span>
      {[...text.slice(1)].map((face, index) => (
        <span key={index} class="face">
          {face}
        </span>
      ))}
    </span>
  );
}
