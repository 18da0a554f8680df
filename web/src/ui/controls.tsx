// The controls of the page's forms.

import type { JSX } from "preact";

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Field(props: Control<string> & { hint?: string; isWide?: boolean }): JSX.Element {
  return (
    <label class={props.isWide ? "field wide" : "field"}>
      <span>{props.label}</span>
      <input
        value={props.value}
        placeholder={props.hint}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** `options` has the words for each value. */
type Choice = Control<string> & { options: Record<string, string> };

export function Select({ label, value, onChange, options }: Choice): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {!Object.hasOwn(options, value) && <option>{value}</option>}
        {Object.entries(options).map(([option, words]) => (
          <option value={option}>{words}</option>
        ))}
      </select>
    </label>
  );
}

/** A row of buttons, of which one is pressed. */
export function Segments({ label, value, onChange, options }: Choice): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {Object.entries(options).map(([option, words]) => (
        <button type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {words}
        </button>
      ))}
    </div>
  );
}

export function Check({ label, value, onChange }: Control<boolean>): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

type Range = Control<number> & {
  min: number;
  max: number;
  step: number;
  shown: string;
  disabled?: boolean;
};

export function Slider({ label, value, onChange, shown, ...range }: Range): JSX.Element {
  return (
    <label class="slider">
      <span>
        {label} <b>{shown}</b>
      </span>
      <input
        type="range"
        {...range}
        value={value}
        aria-valuetext={shown}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
