import { Thumbnail } from "../board";
import type { Game } from "../messages";
import { server, useAnswer } from "../net/server";
import { href } from "../route";
import { blurbOf, titleOf } from "../words";

/** A board that starts empty is easier to know after a few moves. */
const SAMPLE_MOVES = new Map([
  ["tictactoe", ["b2", "a3", "c3", "a1", "a2"]],
  ["dicerace", ["r31", "r54", "r62", "r22", "r65", "r41", "r53"]],
]);

export function GameCard({ game, isDrawn }: { game: Game; isDrawn: boolean }) {
  const { name } = game;
  const moves = SAMPLE_MOVES.get(name);
  const { value: look } = useAnswer(async () => moves && server.ask("look", { spot: { game: name, moves } }), name);
  return (
    <a class="card game" href={href("new", name)}>
      <div class="picture">{isDrawn && <Thumbnail game={name} view={look?.view ?? game.view} bottom={1} />}</div>
      <h3>{titleOf(name)}</h3>
      <p class="muted small">{blurbOf(game)}</p>
    </a>
  );
}
