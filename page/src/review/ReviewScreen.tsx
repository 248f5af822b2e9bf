// A recorded game: played, stepped or scrubbed, with each click's grade.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { record } from "../address";
import { announce, Legend, Verdict } from "../answer/AnswerPanel";
import type { Caption } from "../answer/lens";
import { findFile } from "../ask/files";
import type { Reviewed } from "../ask/useSession";
import { Geometry } from "../board/geometry";
import type { Mark, Scene } from "../board/scene";
import { Stage } from "../board/Stage";
import type { Cell, Click, Review } from "../engine/protocol";
import { Button, IconButton } from "../ui/Button";
import { download } from "../ui/download";
import { GRADES } from "./grades";
import { Summary } from "./Summary";
import { Timeline } from "./Timeline";
import { usePlayback } from "./usePlayback";

function sceneAfter(review: Review, made: number, marked: Click | undefined): Scene {
  const tiles = review.rows.map((row) => row.split(""));
  for (const click of review.clicks.slice(0, made))
    for (const [[x, y], tile] of click.changes) tiles[y]?.splice(x, 1, tile);
  const [geometry, marks] = [new Geometry(review.rows), new Map<number, Mark>()];
  const mark = (cell: Cell | null | undefined, kind: Mark["kind"]) => cell && marks.set(geometry.index(cell), { kind });
  for (const clue of marked?.clues ?? []) mark(clue, "clue");
  mark(marked?.safe, "safe");
  mark(marked?.better, "guess");
  return { geometry, rows: tiles.map((row) => row.join("")), marks };
}

function captionOf(review: Review, click: Click | undefined): Caption {
  if (!click) {
    const tone = review.result === "unfinished" ? "nothing" : review.result;
    return { tone, headline: review.headline, details: [`${review.tally}.`] };
  }
  const { tone, title } = GRADES[click.grade];
  return { tone, headline: title, details: [`Next: ${click.deed}.`, click.verdict] };
}

export function ReviewScreen({ file, review }: Reviewed) {
  const { clicks, moments } = review;
  const { made, isPlaying, speed, goTo, toggle, shiftGear } = usePlayback(clicks);
  const [pointed, setPointed] = useState<Cell>();
  const panel = useRef<HTMLDivElement>(null);
  const click = clicks[made];
  // Marks would only flicker while it plays.
  const scene = useMemo(() => sceneAfter(review, made, isPlaying ? undefined : click), [made, isPlaying]);
  const cursor = pointed ?? click?.cell;
  const spotlight = useMemo(() => (cursor && !isPlaying ? [cursor] : undefined), [cursor, isPlaying]);
  const caption = captionOf(review, click);
  const seconds = ((click ?? clicks.at(-1))?.millis ?? 0) / 1000;
  const place = `${click ? `Click ${made + 1} of ${clicks.length}` : "The end"}, ${seconds.toFixed(2)} s`;

  useEffect(() => {
    setPointed(undefined);
    if (isPlaying) return;
    record({ screen: "review", file }, [review.level, ...scene.rows].join("/"), "replace");
    announce(caption);
  }, [scene]);

  const notable = useMemo(
    () =>
      clicks.flatMap(({ grade }, index) => (GRADES[grade].sign !== undefined || moments.includes(index) ? index : [])),
    [review],
  );
  const [earlier, later] = [notable.filter((index) => index < made).at(-1), notable.find((index) => index > made)];
  const onKey = (key: string) => {
    const keys: Record<string, () => void> = {
      ",": () => goTo(made - 1),
      ".": () => goTo(made + 1),
      p: () => goTo(earlier ?? made),
      n: () => goTo(later ?? made),
      k: toggle,
    };
    keys[key.toLowerCase()]?.();
    return key.toLowerCase() in keys;
  };
  const study = (moment: number) => {
    goTo(moment);
    panel.current?.scrollTo(0, 0);
  };
  const save = () => void findFile(file.id).then((bytes) => bytes && download(bytes, file.name));

  return (
    <div class="workspace review">
      <Stage
        scene={scene}
        help="Comma and full stop step, K plays, and N and P go to the next and previous guess or moment."
        cursor={cursor ?? [0, 0]}
        showCursor={Boolean(cursor)}
        spotlight={spotlight}
        isHarmless
        onCursor={setPointed}
        onPress={setPointed}
        onKey={onKey}
        tools={
          <>
            <IconButton icon="left" label="A click back" disabled={made === 0} onClick={() => goTo(made - 1)} />
            <IconButton icon={isPlaying ? "pause" : "play"} label={isPlaying ? "Pause" : "Watch"} onClick={toggle} />
            <IconButton icon="right" label="A click on" disabled={!click} onClick={() => goTo(made + 1)} />
            <Button onClick={shiftGear}>{speed}×</Button>
          </>
        }
      />
      <div class="panel" ref={panel}>
        <section class="answer" aria-label="This click">
          <Timeline clicks={clicks} made={made} place={place} onGo={goTo} />
          <div class="stepper">
            <IconButton
              icon="left"
              label="Previous guess or moment"
              disabled={earlier === undefined}
              onClick={() => goTo(earlier ?? made)}
            />
            <span>{place}</span>
            <IconButton
              icon="right"
              label="Next guess or moment"
              disabled={later === undefined}
              onClick={() => goTo(later ?? made)}
            />
          </div>
          <Verdict caption={caption} onPoint={setPointed} />
          <Legend overlay={scene} />
        </section>
        <Summary review={review} onGo={study} />
        <section aria-label="This replay">
          <h2 class="label">This replay</h2>
          <p class="note names">
            {[file.name, review.player, review.program].filter(Boolean).map((name, index) => (
              <bdi key={index}>{name}</bdi>
            ))}
          </p>
          <p class="note">
            On the timeline, a bar is as high as its click was slow, and a wasted click hangs below. ? is a forced
            guess, ! a needless one, and × a mine.
          </p>
          <Button icon="save" onClick={save}>
            Save the replay
          </Button>
        </section>
      </div>
    </div>
  );
}
