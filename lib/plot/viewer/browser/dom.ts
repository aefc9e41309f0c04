// The functions in this folder run in the viewer's page, which holds their source text. So each may use only its
// arguments and the language's own globals, and imports nothing but types.
// The browser's types are declared here because TypeScript's DOM library would change the globals of a user's program.

/** What the viewer uses of a pointer or key event. */
export interface PageEvent {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly key: string;
}

/** What the viewer uses of an element. */
export interface PageElement {
  textContent: string;
  value: string;
  checked: boolean;
  hidden: boolean;
  readonly clientWidth: number;
  readonly clientHeight: number;
  readonly style: Record<string, string>;
  readonly dataset: Record<string, string>;
  append(...children: (PageElement | string)[]): void;
  replaceChildren(...children: PageElement[]): void;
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
  requestAnimationFrame(callback: () => void): void;
  addEventListener(type: string, listener: (event: PageEvent) => void): void;
}
