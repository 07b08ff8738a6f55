// The lists of games on the home page: the host's saved ones, and those that a guest can join.

import { useEffect, useState } from "preact/hooks";
import { Thumbnail } from "../board";
import type { SavedGame } from "../messages";
import { gameNamed, report, server, useAnswer } from "../net/server";
import { go, href } from "../route";
import { shelveRecord } from "../shelf";
import { IconButton } from "../ui/buttons";
import { Confirm } from "../ui/Dialog";
import { ExportDialog } from "../ui/ExportDialog";
import { titleOf, verdict } from "../words";

const PAGE = 6;
const GUEST_REFRESH_MS = 2000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function LastPosition({ saved: { game, options, position } }: { saved: SavedGame }) {
  const { value } = useAnswer(() => server.ask("look", { spot: { game, options, start: position } }), position);
  return <div class="picture">{value && <Thumbnail game={game} view={value.view} bottom={1} />}</div>;
}

function SavedCard({ saved, onDeleted }: { saved: SavedGame; onDeleted: () => void }) {
  const [dialog, setDialog] = useState<"delete" | "export">();
  const { table, game, names, scores, damage } = saved;
  const close = () => setDialog(undefined);
  const record = () => server.ask("record", { table });
  const review = () => record().then((record) => go("study", shelveRecord(record, "review")), report);
  return (
    <li class="card saved">
      {damage === null ? (
        <a href={href("play", table)}>
          <LastPosition saved={saved} />
          <div class="grow">
            <h3>{titleOf(game)}</h3>
            <p class="clip small">{names.join(" · ")}</p>
            <p class={`clip small ${saved.over ? "muted" : "resume"}`}>
              {saved.over ? (scores ? verdict(names, scores) : "Finished") : "Carry on playing"}
            </p>
          </div>
        </a>
      ) : (
        <div>
          <h3>This saved game cannot be read</h3>
          <p class="problem small">{damage}</p>
        </div>
      )}
      <div class="saved-foot">
        <span class="muted small grow clip">{WHEN.format(saved.modified)}</span>
        {damage === null && <IconButton icon="graph" label="Review" onClick={review} />}
        {damage === null && <IconButton icon="download" label="Export" onClick={() => setDialog("export")} />}
        <IconButton icon="trash" label="Delete" onClick={() => setDialog("delete")} />
      </div>
      {dialog === "export" && <ExportDialog game={game} record={record} position={saved.position} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title="Delete this game?"
          yes="Delete"
          onYes={() => server.ask("delete", { table }).then(onDeleted, report)}
          onClose={close}
        >
          <p>It cannot be brought back.</p>
        </Confirm>
      )}
    </li>
  );
}

export function SavedGames({ games, onDeleted }: { games: SavedGame[]; onDeleted: () => void }) {
  const [shown, setShown] = useState(PAGE);
  return (
    <section>
      <h2>Your games</h2>
      <ul class="saved-games">
        {games.slice(0, shown).map((saved) => (
          <SavedCard key={saved.table} saved={saved} onDeleted={onDeleted} />
        ))}
      </ul>
      {games.length > shown && (
        <div class="row">
          <button type="button" onClick={() => setShown(shown + 3 * PAGE)}>
            Show older games
          </button>
        </div>
      )}
    </section>
  );
}

export function OpenTables() {
  const [version, setVersion] = useState(0);
  const { value } = useAnswer(() => server.ask("list", {}), version);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setVersion((version) => version + 1), GUEST_REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <section>
      <h2>Join a game</h2>
      {value?.games.length === 0 && <p class="muted">When a game is opened on the computer, it will appear here.</p>}
      <ul class="saved-games">
        {value?.games.map(({ table, game, names, over }) => {
          const view = gameNamed(game)?.view;
          return (
            <li key={table} class="card saved">
              <a href={href("play", table)}>
                <div class="picture">{view && <Thumbnail game={game} view={view} bottom={1} />}</div>
                <div class="grow">
                  <h3>{titleOf(game)}</h3>
                  <p class="clip small">{names.map((name) => (name === "You" ? "The host" : name)).join(" · ")}</p>
                  <p class={`small ${over ? "muted" : "resume"}`}>{over ? "Finished" : "Play or watch"}</p>
                </div>
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
