// A bar for each click, as high as the time that it took and marked with its grade, under a slider.

import { useMemo } from "preact/hooks";
import type { Click } from "../engine/protocol";
import { GRADES } from "./grades";

const MOST_BARS = 400;

function Bars({ clicks }: { clicks: readonly Click[] }) {
  const share = Math.ceil(clicks.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(clicks.length / share) || 0 }, (_, bar) => {
    const group = clicks.slice(bar * share, (bar + 1) * share);
    const { grade } = group.reduce((most, click) =>
      GRADES[click.grade].weight > GRADES[most.grade].weight ? click : most,
    );
    return { grade, thought: Math.max(...group.map((click) => click.thought)) };
  });
  const [longest, width] = [Math.max(1, ...bars.map((bar) => bar.thought)), 100 / (bars.length + 1)];
  return (
    <svg aria-hidden="true">
      {bars.map(({ grade, thought }, bar) => {
        // Wasted clicks hang below the line, so that they are told apart without colour.
        const height = grade === "wasted" ? 10 : 6 + 50 * Math.sqrt(thought / longest);
        const top = grade === "wasted" ? 87 : 85 - height;
        return (
          <g key={bar} class={grade}>
            <rect x={`${bar * width}%`} y={`${top}%`} width={`${0.85 * width}%`} height={`${height}%`} />
            {GRADES[grade].sign && (
              <text x={`${(bar + 0.4) * width}%`} y="24%">
                {GRADES[grade].sign}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

interface Props {
  clicks: readonly Click[];
  made: number;
  /** What a screen reader says of that place. */
  place: string;
  onGo: (made: number) => void;
}

export function Timeline({ clicks, made, place, onGo }: Props) {
  const bars = useMemo(() => <Bars clicks={clicks} />, [clicks]);
  return (
    <div class="timeline" style={{ "--stops": clicks.length + 1 }}>
      {bars}
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={place}
        min={0}
        max={clicks.length}
        value={made}
        onInput={(event) => onGo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
