// What this browser remembers between visits.

import { useEffect, useState } from "preact/hooks";
import { setMuted } from "./sound";

export interface Settings {
  theme: "auto" | "light" | "dark";
  sound: boolean;
  /** 1 is normal, and 0 turns animation off. */
  speed: number;
  autoForced: boolean;
  autoRoll: boolean;
  autoBearOff: boolean;
  tutor: boolean;
}

const DEFAULTS: Settings = {
  theme: "auto",
  sound: true,
  speed: 1,
  autoForced: true,
  autoRoll: false,
  autoBearOff: false,
  tutor: false,
};

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`gamehouse.${key}`) ?? "null") ?? undefined;
  } catch {
    // Storage is turned off, or holds something that we did not write.
    return undefined;
  }
}

/** Without a value it forgets. */
export function remember(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`gamehouse.${key}`);
    else localStorage.setItem(`gamehouse.${key}`, JSON.stringify(value));
  } catch {
    // Without storage the page still works until it is closed.
  }
}

let settings: Settings = { ...DEFAULTS, ...recall<Partial<Settings>>("settings") };
const listeners = new Set<(settings: Settings) => void>();
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function apply(): void {
  const systemTheme = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = settings.theme === "auto" ? systemTheme : settings.theme;
  setMuted(!settings.sound);
}

prefersDark.addEventListener("change", apply);
apply();

export function changeSettings(change: Partial<Settings>): void {
  settings = { ...settings, ...change };
  remember("settings", settings);
  apply();
  for (const listener of listeners) listener(settings);
}

export function useSettings(): Settings {
  const [, setShown] = useState(settings);
  useEffect(() => {
    listeners.add(setShown);
    return () => void listeners.delete(setShown);
  }, []);
  return settings;
}
