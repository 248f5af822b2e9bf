// The frame around the screens, and every way into an answer.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { resized } from "./ask/amendments";
import { Corners } from "./ask/Corners";
import { addFile, bitmapOf } from "./ask/files";
import { Home } from "./ask/Home";
import { Solve } from "./ask/Solve";
import { type Draft, TextDialog } from "./ask/TextDialog";
import { type Intake, readClipboard, useIntake } from "./ask/useIntake";
import { useSession } from "./ask/useSession";
import { Geometry } from "./board/geometry";
import type { Frame, Problem, Question } from "./engine/protocol";
import { Header } from "./Header";
import { Play } from "./play/Play";
import { ReviewScreen } from "./review/ReviewScreen";
import { Banner } from "./ui/Banner";
import { Button } from "./ui/Button";
import { InkContext, useTheme } from "./ui/theme";
import { useLasting } from "./ui/useLasting";

const BLANK = resized({ rows: [], mines: null }, 9, 9);

const REPLAYS = [".avf", ".rmv", ".mvf", ".evf"];
const ACCEPTED = {
  camera: "image/*",
  replay: REPLAYS.join(),
  any: ["image/*,text/plain,.mine,.mbf", ...REPLAYS].join(),
};

interface Trouble extends Problem {
  file?: { id: string; name: string | undefined };
}

export function App() {
  const [session, theme, picker] = [useSession(), useTheme(), useRef<HTMLInputElement>(null)];
  const { screen, shown, reviewed, pending } = session;
  const [ownTrouble, setTrouble] = useState<Trouble>();
  const [draft, setDraft] = useState<Draft & { isOpen?: boolean }>({ text: "" });
  const [framing, setFraming] = useState<{ id: string; bitmap: ImageBitmap; frame?: Frame }>();
  const [drawing, setDrawing] = useState(false);
  // Counts the boards asked about, each of which starts with a fresh view.
  const [boards, setBoards] = useState(0);
  const trouble: Trouble | undefined = ownTrouble ?? session.trouble;
  const isBusy = useLasting(pending !== undefined);
  useLayoutEffect(() => {
    setTrouble(undefined);
    setFraming(undefined);
  }, [screen, shown, reviewed]);

  const start = async (question: Question) => {
    const problem = await session.ask(question);
    if (problem) return problem;
    setBoards((count) => count + 1);
    setDrawing(question === BLANK);
    setDraft(({ text }) => ({ text }));
    return undefined;
  };
  const intake: Intake = {
    file(file, name) {
      const id = addFile(file);
      const isReplay = name && REPLAYS.some((ending) => name.toLowerCase().endsWith(ending));
      void (isReplay ? session.review({ id, name }) : start({ source: { kind: "file", id } })).then((problem) => {
        setDraft(({ text }) => ({ text }));
        setTrouble(problem && { ...problem, file: { id, name } });
      });
    },
    text(text) {
      void start({ source: { kind: "text", text } }).then((problem) => {
        if (problem) setDraft({ text, problem: problem.text, isOpen: true });
      });
    },
  };
  const isDragging = useIntake(intake);

  const choose = (what: keyof typeof ACCEPTED) => {
    if (what === "camera") picker.current?.setAttribute("capture", "environment");
    else picker.current?.removeAttribute("capture");
    picker.current?.setAttribute("accept", ACCEPTED[what]);
    picker.current?.click();
  };
  const paste = async () => {
    if (await readClipboard(intake)) return;
    setTrouble({
      kind: "input",
      text: "The browser gave nothing from the clipboard. Copy a screenshot and allow pasting, or choose the file.",
    });
  };
  const draw = () => void start(BLANK).then(setTrouble);
  const dismiss = () => {
    setTrouble(undefined);
    session.dismiss();
  };
  const markCorners = async (id: string, frame?: Frame) => {
    const bitmap = await bitmapOf(id);
    setTrouble(bitmap ? undefined : { kind: "input", text: "This browser cannot show that picture." });
    setFraming(bitmap && { id, bitmap, ...(frame && { frame }) });
  };
  const adjustCorners = () => {
    if (shown?.question.source.kind !== "file") return;
    const { rows, picture, cut } = shown.answer;
    const geometry = new Geometry(rows, picture?.lattice);
    const [left = 0, top = 0, right = 0, bottom = 0] = cut.map(Number);
    const corners = geometry.corners([left, top], geometry.width - left - right, geometry.height - top - bottom);
    void markCorners(shown.question.source.id, shown.question.source.frame ?? { corners });
  };

  return (
    <InkContext.Provider value={theme.ink}>
      <Header
        screen={screen}
        theme={theme}
        onGo={(screen) => {
          setFraming(undefined);
          session.go(screen);
        }}
      />
      <main>
        {trouble && (
          <Banner text={trouble.text} about={trouble.file?.name} onClose={dismiss}>
            {trouble.kind === "noBoard" && (
              <Button primary icon="corners" onClick={() => trouble.file && void markCorners(trouble.file.id)}>
                Mark its corners
              </Button>
            )}
            {trouble.kind !== "refusal" && (
              <>
                <Button icon="picture" onClick={() => choose("any")}>
                  Choose a picture
                </Button>
                <Button icon="pencil" onClick={draw}>
                  Draw it
                </Button>
              </>
            )}
          </Banner>
        )}
        {framing ? (
          <Corners
            key={framing.id}
            bitmap={framing.bitmap}
            frame={framing.frame}
            onRead={(frame) => start({ source: { kind: "file", id: framing.id, frame } })}
            onCancel={() => setFraming(undefined)}
          />
        ) : screen === "play" ? (
          <Play onReplay={intake.file} />
        ) : screen === "review" && reviewed ? (
          <ReviewScreen key={reviewed.file.id} {...reviewed} />
        ) : screen === "solve" && shown ? (
          <Solve
            key={boards}
            shown={shown}
            pending={pending}
            drawing={drawing}
            onDrawing={setDrawing}
            amend={(change, how) => void session.amend(change, how).then(setTrouble)}
            onCorners={adjustCorners}
          />
        ) : (
          screen === "home" && (
            <Home
              onChoose={choose}
              onPaste={() => void paste()}
              onExample={intake.file}
              onText={() => setDraft({ text: draft.text, isOpen: true })}
              onDraw={draw}
              onPlay={() => session.go("play")}
            />
          )
        )}
        <div class="busy" role="status">
          {isBusy && <p>{pending?.source === shown?.question.source ? "Thinking…" : "Reading the board…"}</p>}
        </div>
        {isDragging && <p class="landing">Drop it here</p>}
      </main>
      {draft.isOpen && (
        <TextDialog
          draft={draft}
          onAsk={(text) => start({ source: { kind: "text", text } })}
          onClose={(text) => setDraft({ text })}
        />
      )}
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) intake.file(file, file.name);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </InkContext.Provider>
  );
}
