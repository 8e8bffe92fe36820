type Child = Node | string | false | undefined;

/** A new element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) if (child) element.append(child);
  return element;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", onclick, className }, label);
}

/** A large button with a line about it. */
export function choice(label: string, about: string, onclick: () => void): HTMLButtonElement {
  return make("button", { className: "choice", onclick }, make("b", {}, label), make("span", {}, about));
}

/** For a picture that the engine drew. */
export function svgFrom(text: string): Element {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

export function download(blob: Blob, name: string): void {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** An element of index.html. */
export function find(selector: string): HTMLElement;
export function find<Kind extends HTMLElement>(selector: string, kind: new () => Kind): Kind;
export function find(selector: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}`);
  return element;
}

const waiting = new WeakMap<Element, () => void>();
new MutationObserver(() => {
  for (const element of document.querySelectorAll("[data-waiting]")) {
    element.removeAttribute("data-waiting");
    waiting.get(element)?.();
  }
}).observe(document.body, { childList: true, subtree: true });

/** Calls `then` once the element is on the page, and so has a size. */
export function onceShown(element: HTMLElement, then: () => void): void {
  element.dataset.waiting = "";
  waiting.set(element, then);
}

/** The engine marks code with backquotes. */
export function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? make("code", {}, part) : part));
}

/** A box that scrolls, by keyboard too. */
export function scroller(label: string, content: Node): HTMLElement {
  return make("div", { className: "scroller", tabIndex: 0, role: "group", ariaLabel: label }, content);
}

/** Draws a long list a batch at a time, so that the page stays quick. Returns the button that draws more. */
export function inBatches<Item>(items: Item[], size: number, draw: (item: Item, i: number) => void): HTMLElement {
  let done = 0;
  const next = (): void => {
    for (const item of items.slice(done, done + size)) draw(item, done++);
    more.hidden = done === items.length;
    more.textContent = `Show more (${(items.length - done).toLocaleString("en")} left)`;
  };
  const more = button("", next, "more");
  next();
  return more;
}

/** A button that says whether it managed to copy. */
export function copyButton(label: string, text: () => string | Promise<string>, className = ""): HTMLButtonElement {
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(await text());
      element.textContent = "Copied";
    } catch {
      element.textContent = "The browser would not copy";
    }
    setTimeout(() => (element.textContent = label), 2000);
  };
  const element = button(label, () => void copy(), className);
  element.ariaLive = "polite";
  return element;
}
