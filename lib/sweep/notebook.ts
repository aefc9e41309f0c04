import { progressText, throttled } from "./progress.ts";
import type { Progress } from "./sweep_options.ts";

interface Kernel {
  broadcast(type: string, content: Record<string, unknown>): Promise<void>;
}

function notebookKernel(): Kernel | undefined {
  try {
    const kernel = (globalThis as { Deno?: { jupyter: Partial<Kernel> } }).Deno?.jupyter;
    return kernel?.broadcast && kernel as Kernel;
  } catch {
    // Outside a kernel, Deno throws on the mere mention of it.
    return undefined;
  }
}

/**
 * Does some work, with a signal of a notebook's Stop button. The button sends SIGINT, which kills Deno's kernel unless
 * something listens for it.
 */
export async function withStopButton<T>(work: (pressed: AbortSignal) => Promise<T>): Promise<T> {
  const button = new AbortController();
  if (!notebookKernel()) return await work(button.signal);
  const press = (): void => button.abort();
  globalThis.process.on("SIGINT", press);
  try {
    return await work(button.signal);
  } finally {
    globalThis.process.off("SIGINT", press);
  }
}

/** In a notebook, a progress bar under the cell, which goes away at the end. */
export function cellProgress(): ((progress: Progress) => void) | undefined {
  const kernel = notebookKernel();
  if (!kernel) return undefined;
  const transient = { display_id: crypto.randomUUID() };
  let shown = false;
  return throttled(0.5, (progress) => {
    const text = progress.done < progress.total ? progressText(progress) : "";
    if (!text && !shown) return;
    kernel.broadcast(shown ? "update_display_data" : "display_data", {
      data: { "text/plain": text },
      metadata: {},
      transient,
    });
    shown = true;
  });
}
