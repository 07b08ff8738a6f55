import { useLayoutEffect, useState } from "preact/hooks";
import type { Game, Review } from "../messages";
import { reportTo, server, useConnection } from "../net/server";
import { go } from "../route";
import { shelve, type Task } from "../shelf";
import { Action } from "../ui/buttons";
import type { View } from "../view";
import { luckText, MARKS, moveText } from "../words";
import { Graph } from "./Graph";
import type { Walk } from "./walking";

/** Judges the main line, and shows how far it has come. */
export function Reviewing({ walk, leg, onDone }: { walk: Walk; leg: number; onDone: (review: Review) => void }) {
  const { epoch } = useConnection();
  const [share, setShare] = useState(0);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => {
    let isWanted = true;
    setProblem(undefined);
    const asked = server.ask("review", { record: walk.record(), leg });
    asked.then((review) => isWanted && onDone(review), reportTo(setProblem));
    const stopListening = server.onPush((push) => {
      if (push.type === "progress" && push.id === asked.id) setShare(push.done / Math.max(1, push.total));
    });
    return () => {
      isWanted = false;
      stopListening();
      server.ask("stop", { what: "review" }).catch(() => {});
    };
  }, [epoch]);
  if (problem) return <p class="problem">{problem}</p>;
  return (
    <label class="stack muted">
      Looking at every move…
      <progress value={share} />
    </label>
  );
}

type Player = Review["players"][number];

function Summary({ game, players }: { game: Game; players: Player[] }) {
  return (
    <table class="small summary">
      <thead>
        <tr>
          <th>Player</th>
          {game.has_choices && <th>Accuracy</th>}
          {game.has_choices &&
            Object.entries(MARKS).map(([mark, { tone }]) => (
              <th key={mark} class={tone} title={tone} aria-label={tone}>
                {mark}
              </th>
            ))}
          {game.has_dice && <th>Luck</th>}
        </tr>
      </thead>
      <tbody>
        {players.map((player, index) => (
          <tr key={index}>
            <th class="clip">{player.name}</th>
            {game.has_choices && <td>{player.accuracy === null ? "–" : `${Math.round(player.accuracy)}%`}</td>}
            {game.has_choices &&
              [player.inaccuracies, player.mistakes, player.blunders].map((count, index) => (
                <td key={index}>{count}</td>
              ))}
            {game.has_dice && <td>{player.luck === null ? "–" : luckText(player.luck, game.counts_points)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  game: Game;
  view: View;
  walk: Walk;
  review: Review;
}

export function ReviewPanel({ game, view, walk, review }: Props) {
  const { mainLine } = walk;
  const current = mainLine.indexOf(walk.node);
  const judgement = review.plies[current]?.judgement;
  const mistakes = review.plies.flatMap(({ judgement }, index) => (judgement?.mark ? [index] : []));
  const choose = (index: number | undefined) => walk.goTo(mainLine[index ?? 0] ?? walk.root);

  /** From the mistake on the board, or the next one, round to the one before it. */
  function retry(): void {
    const ordered = [...mistakes.filter((index) => index >= current), ...mistakes.filter((index) => index < current)];
    const tasks = ordered.flatMap((index): Task[] => {
      const { judgement, token, player } = review.plies[index] ?? {};
      if (!judgement || !token || !player) return [];
      const title = `${review.players[player - 1]?.name} played ${moveText(judgement.text)}${judgement.mark} here. Find a better move.`;
      const spot = walk.spotOf(mainLine[index - 1] ?? walk.root);
      return [{ spot, title, best: [], mistake: { token, better: judgement.better } }];
    });
    go("puzzles", shelve("tasks", tasks));
  }
  return (
    <>
      <Graph plies={review.plies} view={view} current={current} onChoose={choose} />
      <Summary game={game} players={review.players} />
      {game.counts_points && (
        <p class="muted small">
          Error rate: {review.players.map(({ name, error_rate }) => `${name} ${error_rate?.toFixed(1)}`).join(", ")}
        </p>
      )}
      {mistakes.length > 0 && (
        <div class="row even">
          <button type="button" onClick={() => choose(mistakes.find((index) => index > current) ?? mistakes[0])}>
            Next mistake
          </button>
          <Action icon="undo" label="Try again" onClick={retry} />
        </div>
      )}
      {judgement?.remark && <p class="small">{moveText(judgement.remark)}</p>}
      {judgement?.refutation && <p class="muted small">The best play after it: {moveText(judgement.refutation)}</p>}
    </>
  );
}
