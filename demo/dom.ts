export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A string among `children` becomes a text node, so nothing that a visitor supplies is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** Sets how long a bar, or how strong a tint, the style sheet gives `node`, from 0 to 1. */
export function withAmount<T extends HTMLElement>(node: T, amount: number): T {
  node.style.setProperty('--amount', String(amount));
  return node;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. The click's handler must check for itself. */
export function setAvailable(button: HTMLElement, available: boolean): void {
  button.setAttribute('aria-disabled', String(!available));
}

/** Fills `group` with radio buttons, of which the first is chosen. */
export function fillSegments<T extends string>(
  group: HTMLElement,
  choices: readonly T[],
  onChoice: (choice: T) => void,
): void {
  const labels = choices.map((choice, index) => {
    const input = Object.assign(element('input', 'unseen'), { type: 'radio', name: group.id, checked: index === 0 });
    // Or else, after Back, the browser would tick the button of the last visit and tell no one.
    input.autocomplete = 'off';
    input.addEventListener('change', () => onChoice(choice));
    return element('label', '', input, choice);
  });
  group.replaceChildren(...labels);
}
