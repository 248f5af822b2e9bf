import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** Gets the digits once they are entered. */
  onChange?: (value: string) => void;
  /** Gets them at each key, for a form with a button of its own. */
  onInput?: (value: string) => void;
}

export function NumberField({ label, value, placeholder, onChange, onInput }: Props) {
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        inputMode="numeric"
        autocomplete="off"
        maxLength={5}
        value={typed}
        placeholder={placeholder}
        onInput={({ currentTarget }) => {
          currentTarget.value = currentTarget.value.replace(/\D/g, "");
          setTyped(currentTarget.value);
          onInput?.(currentTarget.value);
        }}
        onChange={({ currentTarget }) => onChange?.(currentTarget.value)}
      />
    </label>
  );
}
