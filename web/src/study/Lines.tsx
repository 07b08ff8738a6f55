// What the engine thinks of a position.

import { PlyText } from "../desk/PlyText";
import type { Analysis, Game, Line, Ply, Worth } from "../messages";
import type { View } from "../view";
import { capital, moveText, NO_DOUBLE, percent, scoreText, signed } from "../words";

const Z_SCORE_95 = 1.96;

function Odds({ odds, view }: { odds: NonNullable<Worth["odds"]>; view: View }) {
  const { chances, cube, cubeless, match_chance } = odds;
  const mover = (view.mover ?? 1) - 1;
  const rows = [
    [view.players[mover]?.name, chances.win, chances.win_gammon, chances.win_backgammon],
    [view.players[1 - mover]?.name, 1 - chances.win, chances.lose_gammon, chances.lose_backgammon],
  ] as const;
  const figures: [string, string][] = [["Cubeless equity", signed(cubeless, 3)]];
  if (match_chance !== null) figures.push(["Match chance", percent(match_chance)]);
  if (cube) {
    figures.push(["No double", signed(cube.no_double, 3)]);
    figures.push(["Double, take", signed(cube.double_take, 3)]);
    figures.push(["Double, pass", signed(cube.double_pass, 3)]);
    if (cube.verdict) figures.push(["Best", cube.verdict]);
  }
  return (
    <>
      <table class="small">
        <thead>
          <tr>
            <th>Chances</th>
            <th>Win</th>
            <th>Gammon</th>
            <th>Backgammon</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...shares]) => (
            <tr key={name}>
              <th>{name}</th>
              {shares.map((share, index) => (
                <td key={index}>{percent(share)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Figures figures={figures} />
    </>
  );
}

function Figures({ figures }: { figures: [string, string][] }) {
  return (
    <dl class="figures small">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{capital(label)}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Exact({ exact, game, view }: { exact: NonNullable<Analysis["exact"]>; game: Game; view: View }) {
  const write = game.has_dice && !game.counts_points ? percent : scoreText;
  const figures = exact.values.map((value, index): [string, string] => [view.players[index]?.name ?? "", write(value)]);
  if (exact.best.length > 0) figures.push(["Best moves", exact.best.map(({ text }) => text).join(", ")]);
  return (
    <section class="exact" aria-label="Exact answer">
      <h2>Solved exactly</h2>
      <Figures figures={[...figures, ...exact.figures]} />
    </section>
  );
}

function Tables({ tables, onBuild }: { tables: NonNullable<Analysis["tables"]>; onBuild: () => void }) {
  const { total, done } = tables;
  if (done !== undefined)
    return <progress aria-label="Building the endgame tables" value={done / Math.max(1, total)} />;
  return (
    <button type="button" onClick={onBuild}>
      Build the endgame tables ({Math.ceil(total / 1e6)} million positions)
    </button>
  );
}

function continuationOf(plies: Ply[]): string {
  const later = plies.slice(1).filter(({ token }) => token !== NO_DOUBLE);
  return later.map(({ text }) => moveText(text)).join("  ");
}

interface Props {
  game: Game;
  view: View;
  analysis: Analysis | undefined;
  onPlay: (token: string) => void;
  onBuild: () => void;
  onPoint: (index: number | undefined) => void;
}

export function Lines({ game, view, analysis, onPlay, onBuild, onPoint }: Props) {
  if (view.ending !== null) return <p>{capital(view.ending)}</p>;
  if (!analysis) return <p class="muted">Thinking…</p>;
  const { lines, book, games, exact, tables, error } = analysis;
  const worth = lines[0]?.worth;
  const moves = lines.filter((line): line is Line & { plies: [Ply] } => line.text !== "" && line.plies.length > 0);
  return (
    <>
      {error && <p class="problem small">{capital(error)}</p>}
      <ol class="lines" aria-label="Best lines">
        {moves.map(({ worth, plies }, index) => (
          <li key={index}>
            <button
              type="button"
              class="plain"
              onClick={() => onPlay(plies[0].token)}
              onPointerEnter={(event) => event.pointerType === "mouse" && onPoint(index)}
              onPointerLeave={() => onPoint(undefined)}
            >
              <span class="worth" title={worth.words}>
                {worth.text}
              </span>
              {games > 0 && worth.stderr != null && (
                <span class="muted small" title="The 95% interval">
                  ±{(Z_SCORE_95 * worth.stderr).toFixed(3)}
                </span>
              )}
              <span class="clip">
                <PlyText ply={plies[0]} /> <span class="muted">{continuationOf(plies)}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
      {book.length > 0 && <Figures figures={[["Book moves", book.map(({ written }) => written).join(", ")]]} />}
      {worth?.odds && <Odds odds={worth.odds} view={view} />}
      {worth?.expect && !worth.odds && !exact && (
        <Figures figures={worth.expect.map((share, index) => [`${view.players[index]?.name} wins`, percent(share)])} />
      )}
      {tables && <Tables tables={tables} onBuild={onBuild} />}
      {exact && <Exact exact={exact} game={game} view={view} />}
    </>
  );
}
