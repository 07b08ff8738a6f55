// The parts of a form.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

type Options<T> = readonly (readonly [value: T, label: string])[];

export function Switch({ label, value, onChange }: Props<boolean>) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="checkbox"
        class="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** A few choices, side by side. */
export function Segments<T>({ label, value, options, onChange }: Props<T> & { options: Options<T> }) {
  const id = useId();
  return (
    <div class="field" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </div>
  );
}

/** A drop-down list whose label is only spoken. */
export function Select<T>({ label, value, options, onChange }: Props<T> & { options: Options<T> }) {
  function choose(index: number): void {
    const option = options[index];
    if (option) onChange(option[0]);
  }
  return (
    <select aria-label={label} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {options.map(([option, text]) => (
        <option key={text} selected={option === value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SelectField<T>(props: Props<T> & { options: Options<T> }) {
  return (
    <div class="field">
      <span aria-hidden="true">{props.label}</span>
      <Select {...props} />
    </div>
  );
}

/** A section that opens on a tap. `note` sums up what is inside. */
export function Fold({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <details class="fold">
      <summary>
        {title}
        {note && <span class="muted">{note}</span>}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}
