// Pasting and dropping, anywhere on the page.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Intake {
  file: (file: Blob, name?: string) => void;
  text: (text: string) => void;
}

function take({ files: [file] }: DataTransfer, text: string, intake: Intake): boolean {
  if (file) intake.file(file, file.name);
  else if (text.trim()) intake.text(text);
  return Boolean(file ?? text.trim());
}

/** Says whether something is being dragged over the page. */
export function useIntake(intake: Intake): boolean {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(intake);
  latest.current = intake;
  useLayoutEffect(() => {
    const receive = (event: Event, data: DataTransfer | null) => {
      const isTyping = event.target instanceof Element && event.target.matches("textarea, input[inputmode]");
      if (data && take(data, isTyping ? "" : data.getData("text/plain"), latest.current)) event.preventDefault();
    };
    addEventListener("paste", (event) => receive(event, event.clipboardData));
    addEventListener("dragover", (event) => {
      event.preventDefault();
      setDragging(true);
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) setDragging(false);
    });
    addEventListener("drop", (event) => {
      setDragging(false);
      receive(event, event.dataTransfer);
    });
  }, []);
  return isDragging;
}

/** For a Paste button, since a phone has no Ctrl-V. Says whether the clipboard gave anything. */
export async function readClipboard(intake: Intake): Promise<boolean> {
  try {
    for (const item of await navigator.clipboard.read()) {
      const picture = item.types.find((type) => type.startsWith("image/"));
      if (picture) intake.file(await item.getType(picture));
      else intake.text(await (await item.getType("text/plain")).text());
      return true;
    }
  } catch {
    // The player said no, or the browser has no such clipboard.
  }
  return false;
}
