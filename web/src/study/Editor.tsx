import { useState } from "preact/hooks";
import { addPieces, Board, PieceIcon } from "../board";
import { Desk } from "../desk/Desk";
import type { Game, Look, Spot } from "../messages";
import { gameNamed, report, server, useAnswer } from "../net/server";
import { go } from "../route";
import { playFrom, shelvePosition } from "../shelf";
import { Action } from "../ui/buttons";
import { SelectField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Message, Page } from "../ui/Page";
import type { Piece } from "../view";
import { capital, titleOf } from "../words";

type Kind = Look["piece_kinds"][number];

function isOf(piece: Piece, { kind, owner }: Kind): boolean {
  return piece.kind === kind && piece.owner === owner;
}

/** Adds or takes away one piece. */
function adjust(pieces: Piece[], place: string, { kind, owner }: Kind, by: 1 | -1): Piece[] {
  return addPieces(pieces, { place, kind, owner, count: by });
}

/** Whether pieces share places in a game, as its start shows. Otherwise a piece replaces what it is put on. */
function hasStacks({ view: { pieces } }: Game): boolean {
  return pieces.some(({ count }) => count > 1) || new Set(pieces.map(({ place }) => place)).size < pieces.length;
}

export function Editor({ spot }: { spot: Spot }) {
  const { value: look, error } = useAnswer(() => server.ask("look", { spot }), spot);
  const game = gameNamed(spot.game);
  if (error) return <Message title="This position cannot be edited">{error}</Message>;
  return look && game ? <EditorDesk game={game} spot={spot} look={look} /> : null;
}

function EditorDesk({ game, spot, look }: { game: Game; spot: Spot; look: Look }) {
  const [pieces, setPieces] = useState(look.view.pieces);
  const [mover, setMover] = useState(look.view.mover ?? 1);
  const [brush, setBrush] = useState(look.piece_kinds.at(0));
  const arranged = useAnswer(() => server.ask("arrange", { spot, pieces, mover }), [pieces, mover]);
  const start = arranged.isFresh && !arranged.error ? arranged.value?.position : undefined;
  const made = { game: spot.game, options: spot.options, start };
  const { players } = look.view;
  const view = { ...look.view, pieces, mover, next: [], buttons: [], dice: [], unused_dice: [], ending: null };

  const topOf = (place: string) => pieces.findLast((piece) => piece.place === place);
  const put = (pieces: Piece[], place: string, kind: Kind) =>
    adjust(hasStacks(game) ? pieces : pieces.filter((piece) => piece.place !== place), place, kind, 1);

  function paint(place: string): void {
    const top = topOf(place);
    const erases = !brush || (top && isOf(top, brush) && !hasStacks(game));
    if (!erases) setPieces(put(pieces, place, brush));
    else if (top) setPieces(adjust(pieces, place, top, -1));
  }

  function carry(from: string, to: string | null): void {
    const top = topOf(from);
    if (!top) return;
    const rest = adjust(pieces, from, top, -1);
    setPieces(to === null ? rest : put(rest, to, top));
  }

  async function reset(): Promise<void> {
    setPieces((await server.ask("look", { spot: { game: spot.game, options: spot.options } })).view.pieces);
  }

  const palette = (
    <div class="palette">
      {look.piece_kinds.map((kind) => {
        const side = players[(kind.owner ?? 0) - 1];
        const name = capital(`${side?.name ?? ""} ${kind.kind}`.trim());
        return (
          <button
            key={name}
            type="button"
            aria-label={name}
            title={name}
            aria-pressed={brush === kind}
            onClick={() => setBrush(kind)}
          >
            <PieceIcon game={game.name} kind={kind.kind} colour={side?.colour} />
          </button>
        );
      })}
      <button
        type="button"
        aria-label="Remove pieces"
        title="Remove pieces"
        aria-pressed={!brush}
        onClick={() => setBrush(undefined)}
      >
        <Icon name="trash" />
      </button>
    </div>
  );
  const actions = (
    <>
      <p class={`note ${arranged.error ? "refusal" : ""}`} role="status">
        {arranged.error ?? "Choose a piece and tap the board, or drag."}
      </p>
      <div class="row even">
        <Action
          icon="analyse"
          label="Analyse"
          class="primary"
          disabled={!start}
          onClick={() => go("study", shelvePosition(made))}
        />
        <Action icon="play" label="Play" disabled={!start} onClick={() => playFrom(made)} />
      </div>
    </>
  );
  const board = <Board game={game.name} view={view} bottom={1} onPlace={paint} onCarry={carry} label="Board to edit" />;
  return (
    <Page title={`Set up ${titleOf(game.name)}`} class="at-desk">
      <Desk game={game.name} view={view} top={palette} board={board} actions={actions}>
        <div class="card stack">
          <SelectField
            label="Whose turn"
            value={mover}
            options={players.map(({ name }, index) => [index + 1, name] as const)}
            onChange={setMover}
          />
          <div class="row even">
            <button type="button" onClick={() => setPieces([])}>
              Clear
            </button>
            <button type="button" onClick={() => reset().catch(report)}>
              As at the start
            </button>
          </div>
          <input readOnly aria-label="The position, to copy" value={start ?? ""} />
        </div>
      </Desk>
    </Page>
  );
}
