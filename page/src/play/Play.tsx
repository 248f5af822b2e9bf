// The screen with a game on it.

import { useEffect, useMemo, useState } from "preact/hooks";
import { record } from "../address";
import { announce, AnswerPanel, Verdict } from "../answer/AnswerPanel";
import { type Caption, captionOf, fitted, overlayOf, subjectOf } from "../answer/lens";
import { Geometry } from "../board/geometry";
import type { Press } from "../board/gestures";
import { describe, type Mark, type Scene, tileAt } from "../board/scene";
import { isRaised } from "../board/shapes";
import { Stage } from "../board/Stage";
import type { Cell, Game } from "../engine/protocol";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useLasting } from "../ui/useLasting";
import { levelInWords, Levels, Records } from "./dialogs";
import { useAdvice } from "./useAdvice";
import { useGame } from "./useGame";

const STANDINGS = { fair: "", assisted: "Assisted: no record", practice: "Played before: no record" };

export function Play({ onReplay }: { onReplay: (file: Blob, name: string) => void }) {
  const { game, warning, dismiss, replay, ...commands } = useGame();
  const review = () => void replay().then((file) => file && onReplay(file, "minefinder.evf"));
  return (
    <>
      {warning && <Banner text={warning} onClose={dismiss} />}
      {game && <Table game={game} onReview={review} {...commands} />}
    </>
  );
}

interface Props extends Pick<ReturnType<typeof useGame>, "play" | "send"> {
  game: Game;
  onReview: () => void;
}

function Table({ game, play, send, onReview }: Props) {
  const advice = useAdvice(game);
  const [cursor, setCursor] = useState<Cell>([0, 0]);
  const [spotlight, setSpotlight] = useState<Cell[]>();
  const [isFlagging, setFlagging] = useState(false);
  const [dialog, setDialog] = useState<"levels" | "records">();
  const isThinking = useLasting(advice.isWanted && !advice.answer && !advice.problem);
  const { answer } = advice;
  const lens = answer ? fitted(advice.lens, answer) : advice.lens;

  const scene = useMemo<Scene>(() => {
    const geometry = new Geometry(game.rows);
    // The clock stands still in a pause, so the board must not be there to study.
    if (game.paused) return { geometry, rows: game.rows.map((row) => "H".repeat(row.length)), marks: new Map() };
    const overlay = answer && overlayOf(answer, lens, geometry);
    const marks = new Map<number, Mark>(overlay?.marks);
    if (game.start) marks.set(geometry.index(game.start), { kind: "safe" });
    if (game.exploded) marks.set(geometry.index(game.exploded), { kind: "exploded" });
    return { geometry, rows: game.rows, ...overlay, marks };
  }, [game.link, game.paused, game.start?.join(), answer, lens.view, lens.step]);
  const victory: Caption | undefined = game.victory
    ? { tone: "won", headline: "Cleared!", details: [game.victory] }
    : undefined;

  useEffect(() => record({ screen: "play" }, game.link, "replace"), [game.link]);
  useEffect(
    () =>
      setSpotlight(
        answer &&
          (answer.guess && game.status === "playing" && lens.view === "answer"
            ? [answer.guess]
            : subjectOf(answer, lens)),
      ),
    [answer, lens.view, lens.step],
  );
  useEffect(() => {
    const move = {
      headline: describe(scene, scene.geometry.nearest(cursor)),
      details: [`${game.minesLeft} mines left.`],
    };
    announce(
      victory ??
        (game.status === "lost" && !answer
          ? { headline: "You opened a mine", details: [] }
          : answer
            ? captionOf(answer, lens)
            : move),
    );
  }, [scene]);

  const press = (cell: Cell, how: Press) => {
    const isSwapped = isFlagging && game.begun && isRaised(tileAt(game.rows, cell));
    if (how === "chord") play({ chord: cell });
    else play((how === "secondary") !== isSwapped ? { mark: cell } : { click: cell });
    if (how === "secondary" && "vibrate" in navigator && navigator.userActivation.hasBeenActive) navigator.vibrate(15);
  };
  const canHint = game.status === "playing" && game.begun && !game.paused;
  const hint = () => {
    if (!canHint) return;
    play("assist");
    advice.toggle();
  };
  const open = (wanted: typeof dialog) => () => {
    play({ pause: wanted !== undefined });
    setDialog(wanted);
  };
  const again = game.underway ? open("levels") : () => play({ new: { level: game.level, noGuess: game.noGuess } });
  const pause = () => play({ pause: !game.paused });
  const undo = () => {
    if (!game.paused) play("undo");
  };
  const onKey = (key: string, cell: Cell) => {
    const keys: Record<string, () => void> = {
      f: () => play({ mark: cell }),
      c: () => play({ chord: cell }),
      i: hint,
      u: undo,
      n: again,
      p: pause,
      g: onReview,
    };
    keys[key.toLowerCase()]?.();
    return key.toLowerCase() in keys;
  };
  const point = (cell: Cell) => {
    setCursor(cell);
    setSpotlight([cell]);
  };

  const name = game.levels.find(([, level]) => level === game.level)?.[0] ?? "custom";
  return (
    <div class="workspace game">
      <Stage
        scene={scene}
        help="Space opens, F flags, I gives a hint and U undoes."
        cursor={cursor}
        showCursor={spotlight?.[0] === cursor}
        spotlight={spotlight}
        onCursor={setCursor}
        onPress={press}
        onKey={onKey}
        tools={
          <>
            <span class="gauge" role="img" aria-label={`${game.minesLeft} mines left`}>
              <Icon name="mine" />
              {game.minesLeft}
            </span>
            <span class="gauge" role="timer" aria-label={`${game.seconds} seconds`}>
              <Icon name="clock" />
              {game.seconds}
            </span>
            <Button icon="flag" pressed={isFlagging} onClick={() => setFlagging(!isFlagging)}>
              Flag
            </Button>
          </>
        }
      >
        {game.paused && !dialog && (
          <div class="curtain">
            <Button primary icon="play" onClick={pause}>
              Go on
            </Button>
          </div>
        )}
      </Stage>
      <div class="panel">
        <div class="row even actions">
          {game.status === "playing" ? (
            <Button icon="bulb" primary={!advice.isWanted} pressed={advice.isWanted} disabled={!canHint} onClick={hint}>
              Hint
            </Button>
          ) : (
            <Button icon="play" primary onClick={again}>
              Again
            </Button>
          )}
          <Button icon="undo" disabled={!game.canUndo || game.paused} onClick={undo}>
            Undo
          </Button>
          {game.status === "playing" ? (
            <Button icon="pause" pressed={game.paused} disabled={!game.underway} onClick={pause}>
              Pause
            </Button>
          ) : (
            <Button icon="again" onClick={() => play("restart")}>
              Retry
            </Button>
          )}
        </div>
        {victory && <Verdict caption={victory} onPoint={point} />}
        {game.status !== "playing" && (
          <Button icon="eye" onClick={onReview}>
            Review this game
          </Button>
        )}
        {game.footnote && <p class="note">{game.footnote}</p>}
        {answer && !game.paused && (
          <AnswerPanel answer={answer} lens={lens} overlay={scene} onLens={advice.setLens} onPoint={point} />
        )}
        {isThinking && <p class="note">Thinking…</p>}
        {advice.problem && (
          <p class="problem" role="alert">
            {advice.problem}
          </p>
        )}
        <section aria-label="This game">
          <h2 class="level">
            {name}
            {game.noGuess && ", no-guess"}
          </h2>
          <p class="note">{[levelInWords(game.level), STANDINGS[game.standing]].filter(Boolean).join(" · ")}</p>
          <div class="row even">
            <Button icon="grid" onClick={open("levels")}>
              New game
            </Button>
            <Button icon="cup" onClick={open("records")}>
              Records
            </Button>
          </div>
        </section>
        <section class="note" aria-label="How to play">
          <h2 class="label">How to play</h2>
          <p>
            Open every cell that has no mine. A number counts the mines around it, and the first cell always opens an
            area.
          </p>
          <p class="by-finger">
            Tap to open, and hold to flag. Tap a number that has its flags to open the rest around it. Pinch to zoom.
          </p>
          <p class="by-mouse">
            Click to open, and right-click to flag. Click a number that has its flags to open the rest around it.
          </p>
          <p class="by-mouse">
            On the board: arrows move, <kbd>Space</kbd> opens, <kbd>F</kbd> flags, <kbd>I</kbd> hints, <kbd>U</kbd>{" "}
            undoes, <kbd>P</kbd> pauses, and <kbd>N</kbd> starts anew.
          </p>
        </section>
      </div>
      {dialog === "levels" && <Levels game={game} send={send} onClose={open(undefined)} />}
      {dialog === "records" && <Records game={game} onClose={open(undefined)} />}
    </div>
  );
}
