import type { Game, Options } from "../messages";
import { labelOf, titleOf } from "../words";
import { Dialog } from "./Dialog";

/** The engine marks what is typed with backticks. */
function withCode(text: string) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? <code key={part}>{part}</code> : part));
}

const YES_NO: Record<string, string> = { true: "yes", false: "no" };

export function RulesDialog({ game, options, onClose }: { game: Game; options: Options; onClose: () => void }) {
  const [rules = "", ...typing] = game.instructions.split(/ (?=Type |Press Enter)/);
  const changed = game.rules.filter((rule) => (options[rule.name] ?? `${rule.default}`) !== `${rule.default}`);
  return (
    <Dialog title={`How to play ${titleOf(game.name)}`} onClose={onClose}>
      <p class="prose">{withCode(rules)}</p>
      {changed.length > 0 && <h3>House rules in this game</h3>}
      {changed.map((rule) => (
        <p key={rule.name}>
          {labelOf(rule)}: <b>{YES_NO[options[rule.name] ?? ""] ?? options[rule.name]}</b>
        </p>
      ))}
      {game.has_choices && (
        <p class="muted small">
          Tap or drag on the board. With a keyboard, the arrows walk the board, Page Down finds the next choice, Enter
          picks and Escape cancels. {withCode(typing.join(" "))}
        </p>
      )}
    </Dialog>
  );
}
