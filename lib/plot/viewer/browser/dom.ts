// The functions in this folder run in the viewer's page, which holds their source text. So each may use only its
// arguments and the language's own globals, and imports nothing but types.
// The browser's types are declared here because TypeScript's DOM library would change the globals of a user's program.

/** What the viewer uses of a pointer, wheel or key event. */
export interface PageEvent {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly deltaY: number;
  readonly key: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly target: PageElement;
  preventDefault(): void;
}

/** What the viewer uses of an element. */
export interface PageElement {
  textContent: string;
  className: string;
  title: string;
  type: string;
  value: string;
  checked: boolean;
  indeterminate: boolean;
  hidden: boolean;
  ariaLabel: string;
  ariaPressed: string;
  ariaExpanded: string;
  readonly tagName: string;
  readonly clientWidth: number;
  readonly clientHeight: number;
  readonly style: Record<string, string>;
  readonly dataset: Record<string, string>;
  append(...children: (PageElement | string)[]): void;
  replaceChildren(...children: (PageElement | string)[]): void;
  remove(): void;
  focus(): void;
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
}

/** What the viewer uses of its window. */
export interface PageWindow {
  readonly devicePixelRatio: number;
  readonly document: {
    readonly body: PageElement;
    getElementById(id: string): PageElement;
    createElement(tag: string): PageElement;
  };
  readonly ResizeObserver: new (listener: () => void) => { observe(element: PageElement): void };
  requestAnimationFrame(callback: (milliseconds: number) => void): void;
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
}

/** The page, with short ways to find and make its elements. */
export interface Dom {
  readonly window: PageWindow;
  byId(id: string): PageElement;
  /** Strings go in as text, never as markup. */
  make(tag: string, properties?: Partial<PageElement>, ...children: (PageElement | string)[]): PageElement;
  button(properties: Partial<PageElement>, onClick: () => void, ...children: (PageElement | string)[]): PageElement;
}

/** Wraps a window. */
export function createDom(window: PageWindow): Dom {
  const make: Dom["make"] = (tag, properties, ...children) => {
    const element = Object.assign(window.document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button: Dom["button"] = (properties, onClick, ...children) => {
    const element = make("button", properties, ...children);
    element.addEventListener("click", onClick);
    return element;
  };
  return { window, byId: (id) => window.document.getElementById(id), make, button };
}
