import type { Game, Rule } from "../messages";
import { server, useAnswer } from "../net/server";
import { range } from "../numbers";
import { Segments, SelectField, Switch } from "../ui/fields";
import { counted, labelOf } from "../words";

/** A range of no more numbers than this is shown as a list. */
const LISTED = 12;
const MATCH_LENGTHS = [1, 2, 3, 5, 7, 9, 11, 13, 15, 17, 21, 25];

interface Props {
  game: Game;
  rule: Rule;
  value: string;
  onChange: (value: string) => void;
}

/** A game may refuse some numbers within its range, so each is tried. */
function PlayersField({ game, rule, counts, ...field }: Props & { counts: string[] }) {
  const { value: allowed = counts } = useAnswer(async () => {
    const looks = counts.map((count) =>
      server.ask("look", { spot: { game: game.name, options: { [rule.name]: count } } }),
    );
    const tries = await Promise.allSettled(looks);
    return counts.filter((_, index) => tries[index]?.status === "fulfilled");
  }, game.name);
  return <Segments label="Players" options={allowed.map((count) => [count, count] as const)} {...field} />;
}

export function RuleField(props: Props) {
  const { rule, value, onChange } = props;
  const label = labelOf(rule);
  if (rule.kind === "flag")
    return <Switch label={label} value={value === "true"} onChange={(on) => onChange(`${on}`)} />;
  if (rule.name === "MatchLength") {
    const matches = MATCH_LENGTHS.map((points) => [`${points}`, `Match to ${counted(points, "point")}`] as const);
    return <SelectField label="Length" value={value} options={[["0", "One game"], ...matches]} onChange={onChange} />;
  }
  if (rule.kind === "number" && rule.max - rule.min < LISTED) {
    const counts = range(rule.max - rule.min + 1).map((index) => String(rule.min + index));
    if (rule.name === "Players") return <PlayersField {...props} counts={counts} />;
    return <SelectField label={label} value={value} options={counts.map((n) => [n, n] as const)} onChange={onChange} />;
  }
  return (
    <label class="field">
      <span>{label}</span>
      <input
        inputMode={rule.kind === "number" ? "numeric" : "text"}
        autocapitalize="off"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
