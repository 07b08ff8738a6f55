import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { NO_DOUBLE } from "../words";
import type { Making } from "./making";

/** A slip of the thumb must not double, so that button is drawn far from Roll. */
const DOUBLE = "double";

interface Props {
  /** Absent while the person here may not move. */
  making?: Making;
  onRoll?: () => void;
  /** What stands in the button's place while there is nothing to press. */
  children?: ComponentChildren;
}

/** The one next thing to press. It stays the same element from turn to turn, and so keeps the keyboard's focus. */
export function MainButton({ making, onRoll, children }: Props) {
  const [first, ...others] = making?.buttons.filter(({ id }) => id !== DOUBLE) ?? [];
  const act = onRoll ?? making?.confirm ?? (first && (() => making?.press(first.id)));
  const isRoll = onRoll !== undefined || first?.id === NO_DOUBLE;
  const label = isRoll ? "Roll" : making?.confirm ? "Done" : first?.label;
  return (
    <div class="row even main-row">
      <button
        type="button"
        class={`big ${act ? "primary" : "waiting"} ${making ? "yours" : ""}`}
        aria-disabled={!act}
        data-main
        onClick={act}
      >
        {isRoll && <Icon name="dice" />}
        <span class="clip">{label ?? children}</span>
      </button>
      {others.map(({ id, label }) => (
        <button key={id} type="button" class="big" onClick={() => making?.press(id)}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function DoubleButton({ making }: { making?: Making }) {
  const button = making?.buttons.find(({ id }) => id === DOUBLE);
  if (!button) return null;
  return (
    <button type="button" onClick={() => making?.press(button.id)}>
      {button.label}
    </button>
  );
}
