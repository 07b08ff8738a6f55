import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

/** A button that shows only its icon. */
export function IconButton({ icon, label, ...rest }: Props) {
  return (
    <button type="button" class="plain square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** A button of a toolbar, with its word under its icon. */
export function Tool({ icon, label, ...rest }: Props) {
  return (
    <button type="button" class="plain tool" {...rest}>
      <Icon name={icon} />
      {label}
    </button>
  );
}

/** A button with its icon before its words. */
export function Action({ icon, label, ...rest }: Props & { class?: string }) {
  return (
    <button type="button" {...rest}>
      <Icon name={icon} />
      {label}
    </button>
  );
}
