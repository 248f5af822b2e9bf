// The screen with an answer on it.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { announce, AnswerPanel } from "../answer/AnswerPanel";
import { captionOf, fitted, type Lens, overlayOf, subjectOf, wantsNudge } from "../answer/lens";
import { Share } from "../answer/Share";
import { Geometry, sameCell } from "../board/geometry";
import { NO_OVERLAY, type Scene, tileAt, TILES } from "../board/scene";
import { Stage } from "../board/Stage";
import type { Cell, Question } from "../engine/protocol";
import { Button, Check } from "../ui/Button";
import { useLasting } from "../ui/useLasting";
import { rowsAhead, withTile } from "./amendments";
import { BoardSettings, CellCard, Doubts } from "./Corrections";
import { Palette } from "./Palette";
import type { Shown } from "./useSession";

interface Props {
  shown: Shown;
  pending: Question | undefined;
  drawing: boolean;
  onDrawing: (drawing: boolean) => void;
  amend: (change: (question: Question) => Question, how?: "push" | "replace") => void;
  onCorners: () => void;
}

export function Solve({ shown, pending, drawing, onDrawing, amend, onCorners }: Props) {
  const { question, answer, bitmap } = shown;
  const [wantedLens, setLens] = useState<Lens>(() => ({ view: wantsNudge() ? "nudge" : "answer", step: 0 }));
  const [wantedCursor, setCursor] = useState<Cell>([0, 0]);
  const [isSelected, setSelected] = useState(false);
  const [spotlight, setSpotlight] = useState<Cell[]>();
  const [brush, setBrush] = useState("1");
  const [asRead, setAsRead] = useState(false);
  const panel = useRef<HTMLDivElement>(null);
  const stroked = useRef<Cell>();

  const lens = fitted(wantedLens, answer);
  const caption = captionOf(answer, lens);
  const geometry = useMemo(() => new Geometry(answer.rows, bitmap && answer.picture?.lattice), [shown]);
  const cursor = geometry.nearest(wantedCursor);
  // Advice on a board that has since been changed must not stay up for long enough to be followed.
  const isStale = useLasting(pending !== undefined);
  const scene = useMemo<Scene>(
    () => ({
      geometry,
      rows: rowsAhead(answer.rows, question, pending),
      doubts: new Set(answer.doubts.map(([cell]) => geometry.index(cell))),
      picture: bitmap && { bitmap, read: (!asRead && answer.picture?.read) || [] },
      ...(isStale ? NO_OVERLAY : overlayOf(answer, lens, geometry)),
    }),
    [shown, pending, isStale, asRead, lens.view, lens.step],
  );

  useEffect(() => announce(caption), [answer, lens.view, lens.step]);
  useEffect(() => setSpotlight(subjectOf(answer, lens)), [lens.view, lens.step]);
  useEffect(() => {
    if (isSelected || drawing) panel.current?.scrollTo(0, 0);
  }, [isSelected, drawing, ...cursor]);

  const set = (cell: Cell, tile: string, how?: "push" | "replace") =>
    amend((question) => withTile(question, cell, tile), how);
  const select = (cell: Cell) => {
    setCursor(cell);
    setSelected(true);
    setSpotlight([cell]);
  };
  const point = (cell: Cell) => {
    setCursor(cell);
    setSpotlight([cell]);
  };
  const isPointed = spotlight?.length === 1 && sameCell(spotlight[0], cursor) && lens.view !== "nudge";
  const onKey = (key: string, cell: Cell) => {
    const isTile = TILES.includes(key.toUpperCase());
    if (isTile) set(cell, key.toUpperCase());
    if (key === "Escape") setSelected(false);
    return isTile || key === "Escape";
  };

  return (
    <div class="workspace">
      <Stage
        scene={scene}
        help="Type a digit, H for closed or F for a flag to change a cell."
        cursor={cursor}
        showCursor={!drawing && (isSelected || isPointed)}
        spotlight={spotlight}
        isHarmless={!drawing}
        onCursor={setCursor}
        onKey={onKey}
        onPress={(cell, press) => {
          if (!drawing) setSelected(!isSelected || !sameCell(cell, cursor));
          else set(cell, press === "primary" ? brush : "H");
        }}
        onStroke={
          drawing
            ? (cell, isStart) => {
                if (isStart || !sameCell(cell, stroked.current)) set(cell, brush, isStart ? "push" : "replace");
                stroked.current = cell;
              }
            : undefined
        }
        tools={
          <>
            <Button icon="pencil" pressed={drawing} onClick={() => onDrawing(!drawing)}>
              Draw
            </Button>
            {bitmap && (
              <Button icon="corners" onClick={onCorners}>
                Corners
              </Button>
            )}
          </>
        }
      />
      <div class="panel" ref={panel} aria-busy={isStale}>
        {drawing && (
          <section class="card" aria-label="Drawing">
            <h2 class="label">Draw</h2>
            <p class="note">Choose a tile, then tap or drag.</p>
            <Palette label="Tile to draw" chosen={brush} onChoose={setBrush} />
          </section>
        )}
        {!drawing && isSelected && (
          <CellCard
            shown={shown}
            cell={cursor}
            tile={tileAt(scene.rows, cursor)}
            risk={lens.view === "nudge" || isStale ? undefined : answer.odds[geometry.index(cursor)]?.long}
            amend={amend}
            onSet={(tile) => set(cursor, tile)}
            onClose={() => setSelected(false)}
          />
        )}
        <AnswerPanel answer={answer} lens={lens} overlay={scene} onLens={setLens} onPoint={point} />
        <Doubts shown={shown} onSelect={select} onSet={set} />
        <BoardSettings shown={shown} amend={amend} onPoint={point}>
          {bitmap && (
            <Check checked={asRead} onChange={setAsRead}>
              Show the cells as they were read
            </Check>
          )}
        </BoardSettings>
        <Share scene={scene} caption={caption} />
      </div>
    </div>
  );
}
