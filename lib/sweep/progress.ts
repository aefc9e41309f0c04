import type { Progress } from "./sweep_options.ts";

const BAR_WIDTH = 20;

/** Gives a function that tells how far the work on `total` rows has come, since now and since row `from`. */
export function progressMeter(total: number, from = 0): (rows: { count: number; failed: number }) => Progress {
  const start = performance.now();
  return ({ count: done, failed }) => {
    const rate = 1000 * (done - from) / (performance.now() - start);
    return { done, total, failed, rate, secondsLeft: (total - done) / rate };
  };
}

/** A bar with the count, the rate and the time left. */
export function progressText({ done, total, failed, rate, secondsLeft }: Progress): string {
  const filled = Math.floor(BAR_WIDTH * done / total);
  const seconds = Math.ceil(secondsLeft);
  const left = seconds < 100
    ? `${seconds} s`
    : seconds < 6000
    ? `${Math.round(seconds / 60)} min`
    : `${(seconds / 3600).toFixed(1)} h`;
  return `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${done}/${total}, ${failed} failed, ` +
    `${rate.toFixed(rate < 10 ? 1 : 0)}/s, ${left} left`;
}

/** Passes progress on at most once in some seconds, and at the end. */
export function throttled(seconds: number, show: (progress: Progress) => void): (progress: Progress) => void {
  let last = performance.now();
  return (progress) => {
    if (progress.done < progress.total && performance.now() - last < 1000 * seconds) return;
    last = performance.now();
    show(progress);
  };
}
