import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Common {
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
}

/** A disabled button stays focusable, so that the keyboard keeps its place when the last step is reached. */
function behaviour({ onClick, disabled, pressed }: Common) {
  return {
    type: "button" as const,
    "aria-disabled": disabled,
    "aria-pressed": pressed,
    onClick: disabled ? undefined : onClick,
  };
}

export function Button(props: Common & { icon?: IconName; primary?: boolean; children: ComponentChildren }) {
  return (
    <button class={props.primary ? "button primary" : "button"} {...behaviour(props)}>
      {props.icon && <Icon name={props.icon} />}
      <span>{props.children}</span>
    </button>
  );
}

export function IconButton(props: Common & { icon: IconName; label: string }) {
  return (
    <button class="icon-button" aria-label={props.label} title={props.label} {...behaviour(props)}>
      <Icon name={props.icon} />
    </button>
  );
}

export function Check(props: { checked: boolean; onChange: (checked: boolean) => void; children: ComponentChildren }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}
