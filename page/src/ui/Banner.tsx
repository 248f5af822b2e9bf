import type { ComponentChildren } from "preact";
import { IconButton } from "./Button";

/** What went wrong, and as its children the ways forward. */
export function Banner(props: {
  text: string;
  about?: string | undefined;
  onClose: () => void;
  children?: ComponentChildren;
}) {
  return (
    <div class="banner" role="alert">
      <p>
        {props.about && <bdi class="about">{props.about}</bdi>}
        {props.text}
      </p>
      {props.children && <div class="row">{props.children}</div>}
      <IconButton icon="close" label="Dismiss" onClick={props.onClose} />
    </div>
  );
}
