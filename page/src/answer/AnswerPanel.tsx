// An answer in words, with the controls that say how much of it to show.

import { Swatch } from "../board/Canvas";
import { type Mark, markName, type Overlay } from "../board/scene";
import type { Answer, Cell } from "../engine/protocol";
import { Button } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { type Caption, captionOf, easiestStep, type Lens, rememberView, viewsOf } from "./lens";

const VIEW_NAMES: Record<Lens["view"], string> = {
  nudge: "Nudge",
  answer: "Answer",
  why: "Why",
  odds: "Odds",
  clicks: "Clicks",
};
const ICONS: Record<Caption["tone"], IconName> = {
  safe: "tick",
  likely: "tick",
  guess: "star",
  won: "cup",
  lost: "mine",
  impossible: "alert",
  nothing: "minus",
  nudge: "eye",
  step: "bulb",
};

interface Props {
  answer: Answer;
  lens: Lens;
  overlay: Overlay;
  onLens: (lens: Lens) => void;
  onPoint: (cell: Cell) => void;
}

export function AnswerPanel({ answer, lens, overlay, onLens, onPoint }: Props) {
  const [views, steps, easiest] = [viewsOf(answer), answer.steps.length, easiestStep(answer)];
  const show = (view: Lens["view"]) => {
    rememberView(view);
    onLens({ ...lens, view });
  };
  const stepBy = (by: number) => () => onLens({ ...lens, step: lens.step + by });
  return (
    <section class="answer" aria-label="Answer">
      {views.length > 1 && (
        <div class="segments" role="group" aria-label="How much to show">
          {views.map((view) => (
            <button key={view} type="button" aria-pressed={view === lens.view} onClick={() => show(view)}>
              {VIEW_NAMES[view]}
            </button>
          ))}
        </div>
      )}
      {lens.view === "why" && (
        <div class="stepper">
          <Button icon="left" disabled={lens.step === 0} onClick={stepBy(-1)}>
            Back
          </Button>
          <span>
            Step {lens.step + 1} of {steps}
          </span>
          <Button icon="right" primary disabled={lens.step === steps - 1} onClick={stepBy(1)}>
            Next
          </Button>
        </div>
      )}
      <Verdict caption={captionOf(answer, lens)} onPoint={onPoint} />
      <Legend overlay={overlay} />
      {lens.view === "answer" && easiest && (
        <button type="button" class="teaser" onClick={() => onLens({ view: "why", step: answer.firstSafe ?? 0 })}>
          <span>
            <span class="label">The easiest to see</span>
            {easiest.title}
          </span>
          <Icon name="right" />
        </button>
      )}
    </section>
  );
}

export function Verdict({ caption, onPoint }: { caption: Caption; onPoint: (cell: Cell) => void }) {
  return (
    <div class={`verdict ${caption.tone}`}>
      <h2>
        <span class="seal">
          <Icon name={ICONS[caption.tone]} />
        </span>
        {caption.headline}
      </h2>
      {caption.details.map((text) => (
        <Sentence key={text} text={text} onPoint={onPoint} />
      ))}
    </div>
  );
}

/** A sentence whose cells can be pressed, so that nobody counts columns. */
export function Sentence({ text, onPoint }: { text: string; onPoint: (cell: Cell) => void }) {
  const parts = text.split(/(\(\d+, \d+\))/).map((part, place) => {
    if (place % 2 === 0) return part;
    const [x = 0, y = 0] = part.slice(1, -1).split(",").map(Number);
    return (
      <button key={place} type="button" class="place" title="Show this cell" onClick={() => onPoint([x, y])}>
        {part}
      </button>
    );
  });
  return <p>{parts}</p>;
}

export function Legend({ overlay }: { overlay: Overlay }) {
  const kinds = new Set<Mark["kind"]>([...overlay.marks.values()].map((mark) => mark.kind));
  kinds.delete("odds");
  if (kinds.size === 0) return null;
  return (
    <ul class="legend" aria-label="Marks on the board">
      {[...kinds].map((kind) => (
        <li key={kind}>
          <Swatch size={22} mark={{ kind }} />
          {markName(kind)}
        </li>
      ))}
    </ul>
  );
}

/** Tells a screen reader of each new caption. It must be in the document before the first. */
export function announce(caption: Pick<Caption, "headline" | "details"> | undefined): void {
  const status = document.getElementById("status");
  const text = caption ? [`${caption.headline}.`, ...caption.details].join(" ") : "";
  if (status && status.textContent !== text) status.textContent = text;
}
