// The questions and figures that open over a game.

import { useState } from "preact/hooks";
import type { Judgement, Table } from "../messages";
import { report, server, useAnswer } from "../net/server";
import { Confirm, Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/fields";
import { counted, luckText, MARKS, moveText } from "../words";
import { nameOf, ownPlayers } from "./seats";

interface Props {
  table: Table;
  onClose: () => void;
}

/** Where several people share the page, they choose which of them acts. */
function useActingPlayer(table: Table) {
  const own = ownPlayers(table);
  const [player, setPlayer] = useState(own.find((player) => player === table.player) ?? own[0] ?? 1);
  const options = own.map((player) => [player, nameOf(table, player)] as const);
  const field = own.length > 1 && <SelectField label="Who?" value={player} options={options} onChange={setPlayer} />;
  return { player, field };
}

export function ResignDialog({ table, onClose }: Props) {
  const { player, field } = useActingPlayer(table);
  const [chosen, setChosen] = useState<string>();
  const stakes = table.seats[player - 1]?.stakes ?? [];
  const stake = (stakes.find(({ name }) => name === chosen) ?? stakes[0])?.name;
  const options = stakes.map(({ name, points }) => [name, `${name}, ${counted(points, "point")}`] as const);
  return (
    <Confirm
      title="Give up this game?"
      yes="Resign"
      onYes={() => server.ask("resign", { player, stake }).catch(report)}
      onClose={onClose}
    >
      {field}
      {stakes.length > 1 && <SelectField label="Give up a" value={stake} options={options} onChange={setChosen} />}
      {stake !== stakes.at(-1)?.name && <p class="muted">The other player may refuse, and play on for more.</p>}
    </Confirm>
  );
}

export function DrawDialog({ table, onClose }: Props) {
  const { player, field } = useActingPlayer(table);
  return (
    <Confirm
      title="Offer a draw?"
      yes="Offer a draw"
      onYes={() => server.ask("offer-draw", { player }).catch(report)}
      onClose={onClose}
    >
      <p>If it is accepted, the game ends and nobody wins.</p>
      {field}
    </Confirm>
  );
}

const FACES = [1, 2, 3, 4, 5, 6];

export function DiceDialog({ table, onClose }: Props) {
  const { value, error } = useAnswer(() => server.ask("luck", {}), null);
  function luckOf(index: number): string {
    const luck = value?.luck[index];
    if (luck === undefined) return error ? "–" : "…";
    return luckText(luck, value?.unit === "points");
  }
  return (
    <Dialog title="Are the dice fair?" onClose={onClose}>
      <table class="tally">
        <thead>
          <tr>
            <th>Times rolled</th>
            {FACES.map((face) => (
              <th key={face}>{face}</th>
            ))}
            <th>Luck</th>
          </tr>
        </thead>
        <tbody>
          {table.seats.map(({ name, tally }, index) => (
            <tr key={index}>
              <th>{name}</th>
              {FACES.map((face) => (
                <td key={face}>{tally[face - 1] ?? 0}</td>
              ))}
              <td>{luckOf(index)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {error && <p class="problem small">{error}</p>}
      <p class="muted small">
        Luck is what all the rolls have added to a player's{" "}
        {value?.unit === "points" ? "expected points" : "chance to win"}. The computer never knows a roll before you do,
        and an undo brings the same roll back.
      </p>
    </Dialog>
  );
}

export function TutorDialog({ warning, onAnswer }: { warning: Judgement; onAnswer: (isSure: boolean) => void }) {
  const [showsBetter, setShowsBetter] = useState(false);
  return (
    <Dialog title="Are you sure?" onClose={() => onAnswer(false)}>
      <p>
        <b>{moveText(warning.text)}</b> looks like {MARKS[warning.mark]?.word ?? "a mistake"}.{" "}
        <span aria-live="polite">
          {showsBetter && moveText(`${warning.better?.text} is better. ${warning.remark ?? ""}`)}
        </span>
      </p>
      <button type="button" class="primary" onClick={() => onAnswer(false)}>
        Let me think again
      </button>
      <div class="row even">
        {warning.better && (
          <button type="button" onClick={() => setShowsBetter(true)}>
            What is better?
          </button>
        )}
        <button type="button" onClick={() => onAnswer(true)}>
          Play it anyway
        </button>
      </div>
    </Dialog>
  );
}
