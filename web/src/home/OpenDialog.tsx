import { useState } from "preact/hooks";
import { server, welcome } from "../net/server";
import { go } from "../route";
import { Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { messageOf } from "../ui/notices";
import { inOrder, titleOf } from "../words";
import { routeOf } from "./opening";

/** In base 64, this much fits in a message. */
const FILE_BYTES = 740_000;

/** The engine gets the bytes, since it knows every encoding and compression that records come in. */
async function contentsOf(file: File) {
  if (file.size > FILE_BYTES) throw new Error(`${file.name} is over 740 KB. Open it with: engine serve FILE`);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return { text: btoa(bytes.join("")), base64: true, name: file.name };
}

export function OpenDialog(props: { game?: string; onClose: () => void }) {
  const [game, setGame] = useState(props.game);
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  async function open(file?: File): Promise<void> {
    try {
      const opened = await server.ask("open", { ...(file ? await contentsOf(file) : { text }), game });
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
