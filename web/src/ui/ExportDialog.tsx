import type { GameRecord } from "../messages";
import { gameNamed, report, server } from "../net/server";
import { Action } from "./buttons";
import { Dialog } from "./Dialog";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

interface Props {
  game: string;
  record: () => GameRecord | Promise<GameRecord>;
  position: string;
  onClose: () => void;
}

export function ExportDialog({ game, record, position, onClose }: Props) {
  async function save(format: string): Promise<void> {
    try {
      const { name, text } = await server.ask("export", { record: await record(), format });
      download(name, text);
    } catch (error) {
      report(error);
    }
    onClose();
  }
  return (
    <Dialog title="Export" onClose={onClose}>
      <div class="stack menu">
        {gameNamed(game)?.formats.map((format, index) => (
          <Action
            key={format}
            icon="download"
            label={`.${format} file, for ${index === 0 ? "Gamehouse" : "other programs"}`}
            onClick={() => void save(format)}
          />
        ))}
      </div>
      <label class="stack">
        The position, to copy
        <input readOnly value={position} onFocus={(event) => event.currentTarget.select()} />
      </label>
    </Dialog>
  );
}
