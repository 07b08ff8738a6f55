import { useState } from "preact/hooks";

interface Props {
  label: string;
  isDice?: boolean;
  /** Resolves to whether the text was taken. */
  onEnter: (text: string) => Promise<boolean>;
}

/** A field for typed moves and real dice. What was refused stays in it, to be mended. */
export function MoveField({ label, isDice, onEnter }: Props) {
  const [text, setText] = useState("");
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (await onEnter(text.trim())) setText((now) => (now === text ? "" : now));
  }
  return (
    <form class="move-field" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={label}
        inputMode={isDice ? "numeric" : "text"}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        enterKeyHint="send"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {isDice && (
        <button type="submit" class="primary big">
          OK
        </button>
      )}
    </form>
  );
}
