import type { Game, Options } from "../messages";
import { labelOf } from "../words";
import { Dialog } from "./Dialog";
import { Fold } from "./fields";

/** The engine marks what is typed with backticks. */
function withCode(text: string) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? <code key={part}>{part}</code> : part));
}

const YES_NO: Record<string, string> = { true: "yes", false: "no" };

/** The engine's instructions end with how to play in a terminal, of which only the typing of moves applies here. */
const ABOUT_TYPING = /`|^Press Enter/;

export function RulesDialog({ game, options, onClose }: { game: Game; options: Options; onClose: () => void }) {
  const sentences = game.instructions.split(/(?<=\.) /);
  const rules = sentences.filter((sentence) => !ABOUT_TYPING.test(sentence));
  const typing = sentences.filter((sentence) => sentence.includes("`"));
  const changed = game.rules.filter((rule) => (options[rule.name] ?? `${rule.default}`) !== `${rule.default}`);
  return (
    <Dialog title="How to play" onClose={onClose}>
      <ul class="stack prose">
        {rules.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      {changed.length > 0 && <h3>House rules in this game</h3>}
      {changed.map((rule) => (
        <p key={rule.name}>
          {labelOf(rule)}: <b>{YES_NO[options[rule.name] ?? ""] ?? options[rule.name]}</b>
        </p>
      ))}
      {game.has_choices && (
        <Fold title="Making a move">
          <p>Tap or drag on the board.</p>
          <p>
            With a keyboard, the arrows walk the board, Page Down finds the next choice, Enter picks and Escape cancels.
          </p>
          <p>{withCode(typing.join(" "))}</p>
        </Fold>
      )}
    </Dialog>
  );
}
