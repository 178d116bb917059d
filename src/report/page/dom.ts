// Finding and making elements. Strings only ever become text nodes.

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  children: (Node | string)[] = [],
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

/** `key` tells `keepingFocus` that a later button is this one again. */
export function button(
  className: string,
  children: (Node | string)[],
  press: () => void,
  key: string = className,
): HTMLButtonElement {
  const made = element("button", className, children);
  made.type = "button";
  made.dataset.key = key;
  made.addEventListener("click", press);
  return made;
}

/** Redraws a part of the page without throwing the keyboard out of it. */
export function keepingFocus(part: HTMLElement, redraw: () => void): void {
  const focused = document.activeElement as HTMLElement | null;
  const hadFocus = part.contains(focused);
  redraw();
  if (!hadFocus || focused?.isConnected) return;
  const controls = [...part.querySelectorAll<HTMLElement>("[data-key]")];
  const successor = controls.find((control) => control.dataset.key === focused?.dataset.key) ?? controls[0];
  successor?.focus({ preventScroll: true });
}

/** A path that loses its start, and not its file name, where it is too long. */
export function pathElement(path: string): HTMLElement {
  return element("span", "where", [element("bdi", "", [path])]);
}
