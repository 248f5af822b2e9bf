// What the player can say of the board as a whole, and of one cell.

import type { ComponentChildren } from "preact";
import { Sentence } from "../answer/AnswerPanel";
import { Swatch } from "../board/Canvas";
import { sameCell } from "../board/geometry";
import { cellName, tileName } from "../board/scene";
import type { Cell, Question, Sides } from "../engine/protocol";
import { Button, Check, IconButton } from "../ui/Button";
import { NumberField } from "../ui/NumberField";
import { resized, withCut } from "./amendments";
import { Palette } from "./Palette";
import type { Shown } from "./useSession";

const SIDE_NAMES = ["Left", "Top", "Right", "Bottom"];
/** Past any board's side, so that the refusal comes from where the limit is kept. */
const MOST_TYPED_SIDE = 999;

type Amend = (change: (question: Question) => Question) => void;

export function CellCard(props: {
  shown: Shown;
  cell: Cell;
  tile: string;
  risk: string | undefined;
  amend: Amend;
  onSet: (tile: string) => void;
  onClose: () => void;
}) {
  const {
    shown: { answer },
    cell,
    tile,
    risk,
  } = props;
  const rivals = answer.doubts.find(([doubt]) => sameCell(doubt, cell))?.[1];
  const unsure =
    rivals &&
    `Read as ${tileName(tile)}, but unsure${rivals.length ? `: it may be ${rivals.map(tileName).join(" or ")}` : ""}.`;
  return (
    <section class="card" aria-label="Selected cell">
      <h2 class="label">
        Cell {cellName(cell)}
        {risk && `: ${risk} risk`}
      </h2>
      <p class="note">{unsure} Choose what it really shows.</p>
      <Palette label="What the cell shows" chosen={tile} rivals={rivals} onChoose={props.onSet} />
      {tile === "*" && !sameCell(answer.exploded, cell) && (
        <Button icon="mine" onClick={() => props.amend((question) => ({ ...question, exploded: cell }))}>
          This is the mine I opened
        </Button>
      )}
      <IconButton icon="close" label="Done with this cell" onClick={props.onClose} />
    </section>
  );
}

export function Doubts({
  shown: { answer },
  onSelect,
  onSet,
}: {
  shown: Shown;
  onSelect: (cell: Cell) => void;
  onSet: (cell: Cell, tile: string) => void;
}) {
  const [first] = answer.doubts;
  if (!first) return null;
  const count = answer.doubts.length;
  return (
    <section class="doubts" aria-label="Doubtful cells">
      <Swatch size={30} mark="doubt" />
      <p>{count === 1 ? "1 cell" : `${count} cells`} may be misread.</p>
      <Button onClick={() => onSelect(first[0])}>Check</Button>
      {answer.fixes.slice(0, 3).map(([cell, tile]) => (
        <Button key={cell.join() + tile} onClick={() => onSet(cell, tile)}>
          Make {cellName(cell)} {tileName(tile)}
        </Button>
      ))}
    </section>
  );
}

export function BoardSettings({
  shown: { question, answer },
  amend,
  onPoint,
  children,
}: {
  shown: Shown;
  amend: Amend;
  onPoint: (cell: Cell) => void;
  children: ComponentChildren;
}) {
  const [width, height, { source }] = [answer.rows[0]?.length ?? 0, answer.rows.length, question];
  const side = (text: string) => Math.min(Number(text), MOST_TYPED_SIDE);
  const cut = (changed: number, isCut: boolean) =>
    answer.cut.map((was, side) => (side === changed ? isCut : was)) as unknown as Sides;
  const otherBoard = source.kind === "file" && (source.board ?? answer.picture?.boards) ? source : undefined;
  return (
    <section aria-label="About the board">
      <h2 class="label">The board{answer.picture && `, read as ${width} × ${height}`}</h2>
      <div class="row even">
        {!answer.picture && (
          <>
            <NumberField
              label="Columns"
              value={String(width)}
              onChange={(text) => amend(() => resized(answer, side(text), height))}
            />
            <NumberField
              label="Rows"
              value={String(height)}
              onChange={(text) => amend(() => resized(answer, width, side(text)))}
            />
          </>
        )}
        <NumberField
          label="Mines in all"
          value={String(answer.mines ?? "")}
          placeholder="unknown"
          onChange={(text) => amend((question) => ({ ...question, mines: text || "unknown" }))}
        />
      </div>
      <div class="note">
        <p>Select any cell to correct it.</p>
        {answer.notes.map((text) => (
          <Sentence key={text} text={text} onPoint={onPoint} />
        ))}
      </div>
      {otherBoard && (
        <Button
          icon="grid"
          onClick={() =>
            amend(() => ({
              source: {
                kind: "file",
                id: otherBoard.id,
                board: ((otherBoard.board ?? 1) % (answer.picture?.boards ?? 1)) + 1,
              },
            }))
          }
        >
          Read the next board
        </Button>
      )}
      {children}
      <details>
        <summary>Flags and edges</summary>
        <Check
          checked={question.trustFlags ?? false}
          onChange={(trustFlags) => amend((question) => ({ ...question, trustFlags }))}
        >
          Take flags for mines
        </Check>
        <fieldset>
          <legend>The board goes on out of sight at the</legend>
          {SIDE_NAMES.map((name, side) => (
            <Check
              key={name}
              checked={answer.cut[side] ?? false}
              onChange={(isCut) => amend((question) => withCut(question, answer, cut(side, isCut)))}
            >
              {name}
            </Check>
          ))}
        </fieldset>
        {answer.picture && (
          <Button onClick={() => amend((question) => withCut(question, answer, [false, false, false, false]))}>
            This is the whole board
          </Button>
        )}
      </details>
    </section>
  );
}
