import { Swatch } from "../board/Canvas";
import { tileName, TILES } from "../board/scene";

interface Props {
  label: string;
  chosen: string;
  /** What else a doubtful cell may be. */
  rivals?: readonly string[] | undefined;
  onChoose: (tile: string) => void;
}

export function Palette({ label, chosen, rivals, onChoose }: Props) {
  return (
    <div class="palette" role="group" aria-label={label}>
      {TILES.map((tile) => (
        <button
          key={tile}
          type="button"
          class={rivals?.includes(tile) ? "rival" : undefined}
          aria-label={tileName(tile)}
          title={`${tileName(tile)} (key ${tile})`}
          aria-pressed={tile === chosen}
          onClick={() => onChoose(tile)}
        >
          <Swatch size={32} tile={tile} />
        </button>
      ))}
    </div>
  );
}
