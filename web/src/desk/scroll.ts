/** Brings an item of a scrolling list into sight. `scrollIntoView` would move a phone's whole page off the board. */
export function reveal(list: HTMLElement | null, item: Element | null | undefined): void {
  if (!list || !item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top - outer.height / 2;
}
