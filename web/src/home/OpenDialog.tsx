import { useState } from "preact/hooks";
import { server, welcome } from "../net/server";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/notices";
import { inOrder, titleOf } from "../words";
import { routeOf } from "./opening";

const FILE_BYTES = 1_000_000;

/** Records come from old programs too, which wrote UTF-16 or Latin-1. */
async function textOf(file: File): Promise<string> {
  if (file.size > FILE_BYTES) throw new Error(`${file.name} is over 1 MB. Open it with: engine serve FILE`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function OpenDialog(props: { game?: string; onClose: () => void }) {
  const [game, setGame] = useState(props.game);
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  async function open(file?: File): Promise<void> {
    try {
      const opened = await server.ask("open", { text: file ? await textOf(file) : text, name: file?.name, game });
      go(...(await routeOf(opened, "lines")));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  const games = inOrder(welcome().games).map(({ name }) => [name, titleOf(name)] as const);
  return (
    <Dialog title="Open" onClose={props.onClose}>
      <label class="stack">
        Paste a position, a game or puzzles
        <textarea
          rows={5}
          placeholder="FEN, PGN, EPD, PDN, XGID, a match…"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <SelectField label="Game" value={game} options={[[undefined, "Work it out"], ...games]} onChange={setGame} />
      <p class="problem" role="alert">
        {problem}
      </p>
      <div class="row even">
        <label class="button file">
          <Icon name="open" />
          Choose a file
          <input
            type="file"
            onChange={({ currentTarget: input }) => {
              const file = input.files?.[0];
              if (file) void open(file);
              // The same file can then be chosen again, once it is mended.
              input.value = "";
            }}
          />
        </label>
        <button type="button" class="primary" disabled={text.trim() === ""} onClick={() => void open()}>
          Open
        </button>
      </div>
    </Dialog>
  );
}
