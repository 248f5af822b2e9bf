// The first screen.

import { useState } from "preact/hooks";
import guess from "../../examples/guess.png";
import lost from "../../examples/lost.png";
import stuck from "../../examples/stuck.png";
import { setWantsNudge, wantsNudge } from "../answer/lens";
import { Canvas } from "../board/Canvas";
import { Geometry, grown } from "../board/geometry";
import { paint } from "../board/paint";
import type { Mark } from "../board/scene";
import { Button, Check } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";

const EXAMPLES = [
  ["Stuck on expert", stuck],
  ["A forced guess", guess],
  ["A lost game", lost],
] as const;

interface Props {
  onChoose: (what: "any" | "camera" | "replay") => void;
  onPaste: () => void;
  onExample: (picture: Blob) => void;
  onText: () => void;
  onDraw: () => void;
  onPlay: () => void;
}

export function Home(props: Props) {
  const [nudge, setNudge] = useState(wantsNudge);
  const tryExample = (base64: string) => () => {
    props.onExample(new Blob([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))]));
  };
  return (
    <div class="home">
      <div class="pitch">
        <h2>
          Stuck in Minesweeper? <em>Show me the board.</em>
        </h2>
        <p>See which cells are safe and why, drawn on your own screenshot. There is nothing to redraw or install.</p>
      </div>
      <Illustration />
      <section class="drop" aria-label="Give a picture">
        <div class="row">
          <Button primary icon="picture" onClick={() => props.onChoose("any")}>
            Choose a screenshot
          </Button>
          <Button icon="paste" onClick={props.onPaste}>
            Paste
          </Button>
          <span class="by-finger">
            <Button icon="camera" onClick={() => props.onChoose("camera")}>
              Take a photo
            </Button>
          </span>
        </div>
        <p class="by-mouse">
          Or press <kbd>{/Mac/.test(navigator.userAgent) ? "⌘" : "Ctrl"}</kbd> <kbd>V</kbd>, or drop a picture anywhere
          on this page.
        </p>
        <Check
          checked={nudge}
          onChange={(wanted) => {
            setWantsNudge(wanted);
            setNudge(wanted);
          }}
        >
          Just a nudge: only where to look
        </Check>
      </section>
      <section class="examples" aria-label="Examples">
        <h2 class="label">Try an example</h2>
        {EXAMPLES.map(([name, picture]) => (
          <button key={name} type="button" onClick={tryExample(picture)}>
            <img src={`data:image/png;base64,${picture}`} alt="" />
            {name}
          </button>
        ))}
      </section>
      <div class="ways">
        <Way icon="text" title="Text or a link" onClick={props.onText}>
          Paste a position as people type it.
        </Way>
        <Way icon="pencil" title="Draw a board" onClick={props.onDraw}>
          Set the cells by hand.
        </Way>
        <Way icon="flag" title="Play a game" onClick={props.onPlay}>
          With hints and no-guess boards.
        </Way>
        <Way icon="clock" title="Review a replay" onClick={() => props.onChoose("replay")}>
          AVF, RMV, MVF or EVF, click by click.
        </Way>
      </div>
      <p class="promise">
        <Icon name="lock" />
        Your picture stays on this device. The page works offline, and sends nothing.
      </p>
    </div>
  );
}

function Way(props: { icon: IconName; title: string; onClick: () => void; children: string }) {
  return (
    <button type="button" onClick={props.onClick}>
      <span class="seal">
        <Icon name={props.icon} />
      </span>
      <strong>{props.title}</strong>
      <span>{props.children}</span>
    </button>
  );
}

/** The 1-2-1 pattern. */
function Illustration() {
  const rows = ["HHHHHHH", "HHHHHHH", "H21212H", "F10001F", "H10001H"];
  const kinds: [number, Mark["kind"]][] = [
    [8, "safe"],
    [9, "mine"],
    [10, "safe"],
    [11, "mine"],
    [12, "safe"],
  ];
  const geometry = new Geometry(rows);
  const [box, scale] = [grown(geometry.bounds, 5), 1.7];
  return (
    <div class="illustration">
      <Canvas
        width={box.width * scale}
        height={box.height * scale}
        inputs={[]}
        draw={(pen, ink) => {
          pen.transform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
          paint(pen, { geometry, rows, marks: new Map(kinds.map(([index, kind]) => [index, { kind }])) }, ink, box);
        }}
      />
      <p aria-hidden="true">
        <strong>1-2-1 pattern.</strong> Each 1 has its mine right above it.
      </p>
    </div>
  );
}
