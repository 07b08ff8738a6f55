import { Badge } from "../desk/Badge";
import type { Game, Seat } from "../messages";
import { Select } from "../ui/fields";
import type { View } from "../view";
import { LEVELS } from "../words";

const NAME_LENGTH = 24;

interface Props {
  game: Game;
  view: View;
  player: number;
  seat: Seat;
  onChange: (seat: Seat) => void;
}

export function SeatRow({ game, view, player, seat, onChange }: Props) {
  const side = view.players[player - 1]?.name ?? "";
  const kinds: [string, string][] = [
    ["person", "Person"],
    ["level", "Computer"],
    ...game.engines.map((name): [string, string] => [`engine ${name}`, name]),
  ];
  function changeKind(kind: string): void {
    if (kind === "person") onChange({ kind });
    else if (kind === "level") onChange({ kind, level: 2 });
    else onChange({ kind: "engine", name: kind.slice("engine ".length) });
  }
  return (
    <li class="seat-row">
      <span title={side}>
        <Badge game={game.name} view={view} player={player} />
      </span>
      <Select
        label={`Who plays ${side}`}
        value={seat.kind === "engine" ? `engine ${seat.name}` : seat.kind}
        options={kinds}
        onChange={changeKind}
      />
      {seat.kind === "person" && (
        <input
          aria-label={`Name of ${side}`}
          placeholder="Name"
          maxLength={NAME_LENGTH}
          value={seat.name ?? ""}
          onInput={(event) => onChange({ kind: "person", name: event.currentTarget.value })}
        />
      )}
      {seat.kind === "level" && game.has_choices && (
        <Select
          label={`Level of ${side}`}
          value={seat.level}
          options={LEVELS.map((word, index) => [index, `${index} · ${word}`] as const)}
          onChange={(level) => onChange({ kind: "level", level })}
        />
      )}
    </li>
  );
}
