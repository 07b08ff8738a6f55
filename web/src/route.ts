// The screen is named in the address's fragment, so that a reload and the Back button work.

import { useLayoutEffect, useState } from "preact/hooks";

export function href(...parts: (string | number)[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(...parts: (string | number)[]): void {
  location.hash = href(...parts);
}

/** Goes to a screen without leaving the present one in the history. */
export function redirect(...parts: (string | number)[]): void {
  location.replace(href(...parts));
}

function current(): string[] {
  try {
    return location.hash.startsWith("#/") ? location.hash.slice(2).split("/").map(decodeURIComponent) : [];
  } catch {
    // A mistyped address leads home.
    return [];
  }
}

export function useRoute(): string[] {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
