import { useState } from "preact/hooks";
import type { Problem } from "../engine/protocol";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export interface Draft {
  text: string;
  problem?: string | undefined;
}

/** Closing it hands the text back, so that it is there the next time. */
export function TextDialog(props: {
  draft: Draft;
  onAsk: (text: string) => Promise<Problem | undefined>;
  onClose: (text: string) => void;
}) {
  const [{ text, problem }, setDraft] = useState(props.draft);
  const ask = async () => {
    const problem = await props.onAsk(text);
    if (problem) setDraft({ text, problem: problem.text });
    else props.onClose(text);
  };
  return (
    <Dialog title="A position as text" onClose={() => props.onClose(text)}>
      <label class="field">
        <span>
          A row a line: 0 to 8 for open cells, H for closed ones, F for flags. A MineFinder or JSMinesweeper link works
          too.
        </span>
        <textarea
          rows={8}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          placeholder={"6x2x3\nHHHHHH\n121111"}
          value={text}
          onInput={(event) => setDraft({ text: event.currentTarget.value })}
        />
      </label>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <Button primary onClick={() => void ask()}>
        Find the safe cells
      </Button>
    </Dialog>
  );
}
