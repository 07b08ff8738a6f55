import { useEffect, useState } from "preact/hooks";
import { isHost, server, useAnswer, welcome } from "../net/server";
import { href } from "../route";
import { Action } from "../ui/buttons";
import { Icon } from "../ui/Icon";
import { Invite } from "../ui/Invite";
import { Page } from "../ui/Page";
import { inOrder, titleOf } from "../words";
import { GameCard } from "./GameCard";
import { OpenDialog } from "./OpenDialog";
import { OpenTables, SavedGames } from "./SavedGames";

/** How many boards to draw. A slow machine takes long over all of them, so the first is painted before the rest. */
function useBoardsDrawn(): number {
  const [count, setCount] = useState(1);
  useEffect(() => setCount(Number.POSITIVE_INFINITY), []);
  return count;
}

export function Home() {
  const drawn = useBoardsDrawn();
  const [isOpening, setIsOpening] = useState(false);
  const { games, file, warnings } = welcome();
  const [deletions, setDeletions] = useState(0);
  const list = useAnswer(() => server.ask("list", {}), deletions);
  const saved = list.value?.games ?? [];
  const [latest] = saved;
  if (!isHost()) {
    return (
      <Page title="Gamehouse" class="home">
        <OpenTables />
      </Page>
    );
  }
  return (
    <Page title="Gamehouse" class="home" tools={<Invite />}>
      {warnings.map((warning) => (
        <p key={warning} class="banner">
          {warning}
        </p>
      ))}
      <section>
        <div class="row">
          <h2>What shall we play?</h2>
          {latest && !latest.over && latest.damage === null && (
            <a class="button primary" href={href("play", latest.table)}>
              <Icon name="play" />
              <span class="clip">Back to {titleOf(latest.game)}</span>
            </a>
          )}
        </div>
        <ul class="games">
          {inOrder(games).map((game, index) => (
            <li key={game.name}>
              <GameCard game={game} isDrawn={index < drawn} />
            </li>
          ))}
        </ul>
      </section>
      {list.error && <p class="banner">{list.error}</p>}
      {saved.length > 0 && <SavedGames games={saved} onDeleted={() => setDeletions((count) => count + 1)} />}
      <div class="row">
        <Action icon="open" label="Open a game or position" onClick={() => setIsOpening(true)} />
        {file && (
          <a class="button" href={href(file.kind === "tournament" ? "watch" : "file")}>
            <Icon name="graph" />
            <span class="clip">{file.name}</span>
          </a>
        )}
      </div>
      {isOpening && <OpenDialog onClose={() => setIsOpening(false)} />}
    </Page>
  );
}
