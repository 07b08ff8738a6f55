import { useState } from "preact/hooks";
import { Thumbnail } from "../board";
import { isHost, welcome } from "../net/server";
import { href } from "../route";
import { Action } from "../ui/buttons";
import { Icon } from "../ui/Icon";
import { Invite } from "../ui/Invite";
import { Page } from "../ui/Page";
import { blurbOf, inOrder, titleOf } from "../words";
import { OpenDialog } from "./OpenDialog";
import { OpenTables, SavedGames } from "./SavedGames";

export function Home() {
  const [isOpening, setIsOpening] = useState(false);
  const { games, file, warnings } = welcome();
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
        <h2>What shall we play?</h2>
        <ul class="games">
          {inOrder(games).map((game) => (
            <li key={game.name}>
              <a class="card game" href={href("new", game.name)}>
                <div class="picture">
                  <Thumbnail game={game.name} view={game.view} bottom={1} />
                </div>
                <h3>{titleOf(game.name)}</h3>
                <p class="muted small">{blurbOf(game)}</p>
              </a>
            </li>
          ))}
        </ul>
      </section>
      <SavedGames />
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
