import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./buttons";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal sheet. Escape, the cross and a tap outside all close it. */
export function Dialog({ title, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={id}
      onCancel={onClose}
      onPointerDown={(event) => event.target === ref.current && onClose()}
    >
      <div class="sheet">
        <div class="sheet-head">
          <h2 id={id}>{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

interface ConfirmProps extends Props {
  /** The label of the button that goes ahead. */
  yes: string;
  onYes: () => void;
}

export function Confirm({ yes, onYes, children, ...dialog }: ConfirmProps) {
  function goAhead(): void {
    dialog.onClose();
    onYes();
  }
  return (
    <Dialog {...dialog}>
      {children}
      <div class="row end">
        <button type="button" onClick={dialog.onClose}>
          Cancel
        </button>
        <button type="button" class="danger" onClick={goAhead}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
