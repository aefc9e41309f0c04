/** Remembers how to take changes back, so that a failed attempt leaves nothing behind. */
export class UndoLog {
  readonly #steps: (() => void)[] = [];

  /** Records how to take back a change that was just made. */
  record(undo: () => void): void {
    this.#steps.push(undo);
  }

  /** Adds an item to a list, in a way that can be taken back. */
  append<T>(list: T[], item: T): void {
    list.push(item);
    this.#steps.push(() => list.pop());
  }

  /** Gives a function that takes back every change that is recorded after this call. */
  checkpoint(): () => void {
    const count = this.#steps.length;
    return () => {
      while (this.#steps.length > count) this.#steps.pop()!();
    };
  }
}
