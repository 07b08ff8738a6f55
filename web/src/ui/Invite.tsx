import { useState } from "preact/hooks";
import { welcome } from "../net/server";
import { IconButton } from "./buttons";
import { Dialog } from "./Dialog";

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

function QrCode({ rows }: { rows: string[] }) {
  const modules = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  return (
    <svg
      class="qr"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      role="img"
      aria-label="QR code of the link below"
    >
      <path d={modules.join("")} />
    </svg>
  );
}

/** Under `--lan`, the header's button that shows how phones join. */
export function Invite() {
  const [isOpen, setIsOpen] = useState(false);
  const { lan } = welcome();
  if (!lan) return null;
  return (
    <>
      <IconButton icon="phone" label="Invite phones" onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Dialog title="Play from a phone" onClose={() => setIsOpen(false)}>
          <p>Start a game here with a person in each player's seat. Then scan this, and take a seat on the phone.</p>
          <QrCode rows={lan.qr} />
          <code class="link">{lan.url}</code>
          <p class="muted small">
            The phone must be on the same network. A firewall or guest Wi-Fi may block it. The traffic is not encrypted.
          </p>
        </Dialog>
      )}
    </>
  );
}
