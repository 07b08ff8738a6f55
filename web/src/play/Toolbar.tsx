import { useState } from "preact/hooks";
import { canFlip } from "../board";
import type { Making } from "../desk/making";
import type { Game, Table } from "../messages";
import { isHost, report, server } from "../net/server";
import { go } from "../route";
import { Action, Tool } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";
import { ExportDialog } from "../ui/ExportDialog";
import { RulesDialog } from "../ui/RulesDialog";
import { DiceDialog, DrawDialog, ResignDialog } from "./dialogs";
import { ownPlayers } from "./seats";

interface Props {
  game: Game;
  table: Table;
  making: Making;
  onHint: () => void;
  onFlip: () => void;
  onAnalyse: () => void;
}

export function Toolbar({ game, table, making, onHint, onFlip, onAnalyse }: Props) {
  const [dialog, setDialog] = useState<"more" | "rules" | "resign" | "draw" | "dice" | "export">();
  const onClose = () => setDialog(undefined);
  const isStillPlaying = ownPlayers(table).length > 0 && table.outcome === null;
  const isPicking = making.picks.length > 0;
  const undo = () => (isPicking ? making.cancel() : server.ask("undo", {}).catch(report));
  const redo = () => server.ask("redo", {}).catch(report);

  function freeSeat(player: number): void {
    onClose();
    server.ask("stand", { player }).catch(report);
  }
  return (
    <div class="toolbar">
      {isHost() && <Tool icon="undo" label="Undo" disabled={!table.can_undo && !isPicking} onClick={undo} />}
      {isHost() && <Tool icon="redo" label="Redo" disabled={!table.can_redo} onClick={redo} />}
      {isHost() && game.has_choices && (
        <Tool icon="hint" label="Hint" disabled={!table.my_turn || table.awaiting !== "move"} onClick={onHint} />
      )}
      {canFlip(game.name) && <Tool icon="flip" label="Flip" onClick={onFlip} />}
      <Tool icon="rules" label="Rules" onClick={() => setDialog("rules")} />
      <Tool icon="more" label="More" onClick={() => setDialog("more")} />

      {dialog === "more" && (
        <Dialog title="This game" onClose={onClose}>
          <div class="stack menu">
            {isStillPlaying && table.can_draw && (
              <Action icon="draw" label="Offer a draw" onClick={() => setDialog("draw")} />
            )}
            {isStillPlaying && <Action icon="flag" label="Resign" onClick={() => setDialog("resign")} />}
            {game.has_dice && <Action icon="dice" label="Dice and luck" onClick={() => setDialog("dice")} />}
            {isHost() && <Action icon="analyse" label="Analyse" onClick={onAnalyse} />}
            {isHost() && <Action icon="download" label="Export" onClick={() => setDialog("export")} />}
            {table.seats.map(
              ({ name, taken, mine }, index) =>
                taken &&
                (mine || isHost()) && (
                  <Action
                    key={index}
                    icon="phone"
                    label={`Free the seat of ${name}`}
                    onClick={() => freeSeat(index + 1)}
                  />
                ),
            )}
            <Action icon="play" label="Another game" onClick={() => (isHost() ? go("new", game.name) : go())} />
          </div>
        </Dialog>
      )}
      {dialog === "rules" && <RulesDialog game={game} options={table.options} onClose={onClose} />}
      {dialog === "resign" && <ResignDialog table={table} onClose={onClose} />}
      {dialog === "draw" && <DrawDialog table={table} onClose={onClose} />}
      {dialog === "dice" && <DiceDialog table={table} onClose={onClose} />}
      {dialog === "export" && (
        <ExportDialog
          game={game.name}
          record={() => server.ask("record", { table: table.id })}
          position={table.position}
          onClose={onClose}
        />
      )}
    </div>
  );
}
