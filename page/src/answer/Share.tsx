import { useEffect, useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { useInk } from "../ui/theme";
import type { Caption } from "./lens";
import { poster } from "./poster";

export function Share({ scene, caption }: { scene: Scene; caption: Caption }) {
  const [[said, link], say] = useState<[string?, string?]>([]);
  const ink = useInk();
  useEffect(() => say([]), [scene]);
  const attempt = (work: () => Promise<void>, done: string, failed: string, link?: () => string) => async () => {
    try {
      await work();
      say([done]);
    } catch {
      say(link ? [failed, link()] : [failed]);
    }
  };
  const copyLink = attempt(
    () => navigator.clipboard.writeText(location.href),
    "Link copied. It holds the position, and not your picture.",
    "The browser would not copy the link, so copy it here:",
    () => location.href,
  );
  const copyPicture = attempt(
    () => navigator.clipboard.write([new ClipboardItem({ "image/png": poster(scene, caption, ink) })]),
    "Picture copied.",
    "The browser would not copy the picture: save it instead.",
  );
  const savePicture = attempt(
    async () => download(await poster(scene, caption, ink), "minefinder-answer.png"),
    "Picture saved.",
    "The browser could not make so large a picture: copy the link instead.",
  );
  return (
    <section aria-label="Pass it on">
      <h2 class="label">Pass it on</h2>
      <div class="row even">
        <Button icon="link" onClick={() => void copyLink()}>
          Copy link
        </Button>
        <Button icon="copy" onClick={() => void copyPicture()}>
          Copy picture
        </Button>
        <Button icon="save" onClick={() => void savePicture()}>
          Save picture
        </Button>
      </div>
      <p class="note" role="status">
        {said}
      </p>
      {link && <input readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />}
    </section>
  );
}
