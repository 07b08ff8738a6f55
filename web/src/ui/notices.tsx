// Short messages: those that are shown, and those that only a screen reader hears.

import { useLayoutEffect, useState } from "preact/hooks";
import { capital } from "../words";
import { IconButton } from "./buttons";

interface Notice {
  id: number;
  text: string;
}

const SHOWN_MS = 7000;
const SPOKEN_LINES = 8;
let count = 0;
let show: ((notice: Notice) => void) | undefined;
let speak: ((notice: Notice) => void) | undefined;

export function messageOf(error: unknown): string {
  return capital(error instanceof Error ? error.message : String(error));
}

/** Shows why something failed. */
export function complain(error: unknown): void {
  show?.({ id: ++count, text: messageOf(error) });
}

export function announce(text: string): void {
  speak?.({ id: ++count, text });
}

export function Notices() {
  const [shown, setShown] = useState<Notice>();
  const [spoken, setSpoken] = useState<Notice[]>([]);
  useLayoutEffect(() => {
    show = setShown;
    speak = (notice) => setSpoken((lines) => [...lines, notice].slice(-SPOKEN_LINES));
  }, []);
  useLayoutEffect(() => {
    const timer = shown && setTimeout(() => setShown(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <>
      <div class="toasts" role="alert">
        {shown && (
          <div key={shown.id} class="toast">
            <span>{shown.text}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => setShown(undefined)} />
          </div>
        )}
      </div>
      <div class="unseen" role="log" aria-live="polite" aria-label="Moves in words">
        {spoken.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
