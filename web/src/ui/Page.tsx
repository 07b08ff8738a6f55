// The frame of every screen.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { href } from "../route";
import { changeSettings, useSettings } from "../settings";
import { IconButton } from "./buttons";
import { Logo } from "./Icon";
import { SettingsDialog } from "./SettingsDialog";

interface Props {
  title: string;
  class?: string;
  /** More buttons for the header. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, class: kind = "", tools, children }: Props) {
  const { sound } = useSettings();
  const [showsSettings, setShowsSettings] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = title === "Gamehouse" ? title : `${title} · Gamehouse`;
    // A screen reader then says where the link has led.
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [title]);
  return (
    <div class={`page ${kind}`}>
      <header>
        <a class="button plain square" href={href()} aria-label="All games" title="All games">
          <Logo />
        </a>
        <h1 class="clip grow" ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {tools}
        <IconButton
          icon={sound ? "sound" : "mute"}
          label={sound ? "Mute" : "Turn the sound on"}
          onClick={() => changeSettings({ sound: !sound })}
        />
        <IconButton icon="settings" label="Settings" onClick={() => setShowsSettings(true)} />
      </header>
      <main>{children}</main>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </div>
  );
}

/** A screen that only says something. */
export function Message(props: { title: string; isDeadEnd?: boolean; children: ComponentChildren }) {
  return (
    <Page title="Gamehouse">
      <div class="card stack message">
        <h2>{props.title}</h2>
        <p>{props.children}</p>
        {!props.isDeadEnd && (
          <a class="button primary" href={href()}>
            Back to the games
          </a>
        )}
      </div>
    </Page>
  );
}
