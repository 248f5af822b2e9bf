// How much of an answer is on show, and what that puts on the board.

import type { Geometry } from "../board/geometry";
import type { Mark, Overlay } from "../board/scene";
import type { Answer, Cell, Reason, Tone } from "../engine/protocol";
import { load, store } from "../ui/storage";

export interface Lens {
  view: "nudge" | "answer" | "why" | "odds" | "clicks";
  /** The step that `why` shows. */
  step: number;
}

/** Whoever asked for just a nudge must not have the next board given away. */
export function wantsNudge(): boolean {
  return load("nudge") !== null;
}

export function setWantsNudge(wanted: boolean): void {
  store("nudge", wanted ? "always" : null);
}

/** A look at one answer does not end a wish for nudges that was made on the first screen. */
export function rememberView(view: Lens["view"]): void {
  if (load("nudge") !== "always") store("nudge", view === "nudge" ? "last" : null);
}

/** Whether the game is on, so that there is something to give away. */
export function hasAdvice({ summary }: Answer): boolean {
  return ["safe", "likely", "guess"].includes(summary.tone);
}

export function viewsOf(answer: Answer): Lens["view"][] {
  const offered = {
    nudge: hasAdvice(answer),
    answer: true,
    why: answer.steps.length > 0,
    odds: answer.odds.some(Boolean),
    clicks: answer.shortcut !== null,
  };
  return (["nudge", "answer", "why", "odds", "clicks"] as const).filter((view) => offered[view]);
}

/** The nearest to `lens` that `answer` offers. */
export function fitted(lens: Lens, answer: Answer): Lens {
  const step = Math.max(0, Math.min(lens.step, answer.steps.length - 1));
  return { view: viewsOf(answer).includes(lens.view) ? lens.view : "answer", step };
}

export function easiestStep(answer: Answer): Reason | undefined {
  return answer.steps[answer.firstSafe ?? -1];
}

/** The cells that the lens is about, if they are few. */
export function subjectOf(answer: Answer, { view, step }: Lens): Cell[] {
  const reason = answer.steps[step];
  if (view === "why" && reason)
    return [...reason.clues, ...reason.safe, ...reason.mined, ...reason.letters.map(([cell]) => cell)];
  if (view === "clicks" && answer.shortcut) return [...answer.shortcut.flags, ...answer.shortcut.opens];
  if (view !== "nudge") return [];
  const easiest = easiestStep(answer);
  return easiest ? easiest.clues : answer.likelySafe.slice(0, 1);
}

export function overlayOf(answer: Answer, lens: Lens, geometry: Geometry): Overlay {
  const marks = new Map<number, Mark>();
  const mark = (cells: readonly (Cell | null)[], kind: Mark["kind"]) => {
    for (const cell of cells) if (cell) marks.set(geometry.index(cell), { kind });
  };
  const around = (cells: Cell[]) =>
    cells.flatMap(([x, y]) => [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => geometry.nearest([x + dx, y + dy]))));
  const light = (cells: Cell[]) => new Set(cells.map((cell) => geometry.index(cell)));

  if (lens.view === "nudge") {
    mark(easiestStep(answer)?.clues ?? [], "clue");
    return { marks, lit: light(around(subjectOf(answer, lens))) };
  }
  if (lens.view === "clicks" && answer.shortcut) {
    mark(answer.shortcut.flags, "mine");
    mark(answer.shortcut.opens, "safe");
    mark([answer.shortcut.chord], "clue");
    return { marks };
  }
  mark([answer.exploded], "exploded");
  const reason = answer.steps[lens.step];
  if (lens.view === "why" && reason) {
    for (const earlier of answer.steps.slice(0, lens.step)) {
      mark(earlier.safe, "knownSafe");
      mark(earlier.mined, "knownMine");
    }
    mark(reason.clues, "clue");
    mark(reason.safe, "safe");
    mark(reason.mined, "mine");
    for (const [cell, label] of reason.letters) {
      marks.set(geometry.index(cell), { kind: marks.get(geometry.index(cell))?.kind ?? "odds", label });
    }
    return { marks, lit: light([...subjectOf(answer, lens), ...around(reason.clues)]) };
  }
  mark(answer.likelySafe, "likelySafe");
  mark(answer.likelyMined, "likelyMine");
  mark(answer.safe, "safe");
  mark(answer.mined, "mine");
  mark([answer.guess], "guess");
  mark([answer.exploded], "exploded");
  mark(answer.clash, "clash");
  for (const [index, odds] of answer.odds.entries()) {
    const kind = marks.get(index)?.kind ?? "odds";
    const isWanted = kind === "guess" || (kind === "odds" && lens.view === "odds");
    if (odds && odds.risk < 1 && isWanted) marks.set(index, { kind, label: odds.short, risk: odds.risk });
  }
  return { marks };
}

export interface Caption {
  tone: Tone | "nudge" | "step";
  headline: string;
  details: string[];
}

export function captionOf(answer: Answer, { view, step }: Lens): Caption {
  const reason = answer.steps[step];
  if (view === "why" && reason) return { tone: "step", headline: reason.title, details: [reason.text] };
  if (view === "nudge") {
    const [headline, detail] = easiestStep(answer)?.clues.length
      ? ["Look here", "A safe cell follows from the outlined numbers and the mines around them."]
      : answer.safe.length > 0
        ? ["Count the mines", "A safe cell follows from how many are left."]
        : answer.likelySafe.length > 0
          ? ["Look here", "If the picture is read right, there is a safe cell in the lit part."]
          : ["Time to guess", "No safe cell was found, so there is nowhere to look."];
    return { tone: "nudge", headline, details: [detail] };
  }
  if (view === "clicks" && answer.shortcut) {
    return { tone: "safe", headline: answer.shortcut.chord ? "Chord" : "One click", details: [answer.shortcut.text] };
  }
  if (view !== "odds") return answer.summary;
  const when = answer.summary.tone === "lost" ? ", before the last click" : "";
  return { ...answer.summary, details: [`Each figure is the chance of a mine in that cell, in percent${when}.`] };
}
