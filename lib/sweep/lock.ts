// Node has no file locks, and a process id means nothing on another node of a cluster. So the run that holds a lock
// keeps rewriting a file, and one whose file stands still has been killed.
//
// A lock is a folder of files named 1, 2, 3 and so on, and the highest is its holder's. Only one run can create the
// next, so of two that find the holder dead, one takes over.
import { onFile } from "../io/files.ts";
import { builtin } from "../io/runtime.ts";
import { Refusal } from "../model/errors.ts";

// ms between the holder's signs of life.
const BEAT = 100;
// The beats that a holder may miss on a busy machine before it counts as dead.
const MOST_MISSED_BEATS = 50;

/** The sole right to write one result. */
class Lock {
  readonly #token = crypto.randomUUID();
  readonly #timer: ReturnType<typeof setInterval>;
  #beats = 0;

  private constructor(private readonly path: string, private readonly turn: number) {
    this.#beat("wx");
    this.#timer = setInterval(() => {
      try {
        if (this.#isHeld()) this.#beat("r+");
      } catch {
        // The run's next write meets the same trouble with the disk, and reports it.
      }
    }, BEAT);
  }

  /** Takes the lock of a file. It is refused while another run holds it, and waits 5 s where one was killed. */
  static async take(path: string): Promise<Lock> {
    const fs = builtin("fs");
    const busy = new Refusal(`Another run is writing ${path}. Wait for it to end, or choose another output.`);
    // A lock that appears or vanishes meanwhile belongs to a run that is alive.
    const contested = <T>(work: () => T): T =>
      onFile("write", path, () => {
        try {
          return work();
        } catch (error) {
          throw ["EEXIST", "ENOENT"].includes((error as { code: string }).code) ? busy : error;
        }
      });
    onFile("write", path, () => fs.mkdirSync(folderOf(path), { recursive: true }));
    const last = Math.max(0, ...contested(() => fs.readdirSync(folderOf(path))).map(Number).filter(Number.isInteger));
    if (last) {
      const lastBeat = (): string => contested(() => fs.readFileSync(fileOf(path, last), "utf8"));
      const seen = lastBeat();
      for (let missed = 0; missed < MOST_MISSED_BEATS; missed++) {
        await new Promise((resolve) => setTimeout(resolve, BEAT));
        if (lastBeat() !== seen || fs.existsSync(fileOf(path, last + 1))) throw busy;
      }
    }
    return contested(() => new Lock(path, last + 1));
  }

  /** Call it before each write. It stops a run that was suspended for so long that another took over. */
  requireHeld(): void {
    if (onFile("read", this.path, () => this.#isHeld())) return;
    throw new Refusal(`Another run took over ${this.path} while this one stood still. Leave it to that one.`);
  }

  /** Gives it up, and leaves no file behind. */
  release(): void {
    const fs = builtin("fs");
    clearInterval(this.#timer);
    if (!this.#isHeld()) return;
    for (let turn = 1; turn <= this.turn; turn++) fs.rmSync(fileOf(this.path, turn), { force: true });
    try {
      fs.rmdirSync(folderOf(this.path));
    } catch {
      // The next run has already moved in.
    }
  }

  #beat(flag: "wx" | "r+"): void {
    builtin("fs").writeFileSync(fileOf(this.path, this.turn), `${this.#token} ${this.#beats++}\n`, { flag });
  }

  #isHeld(): boolean {
    const fs = builtin("fs");
    const own = fileOf(this.path, this.turn);
    if (!fs.existsSync(own) || fs.existsSync(fileOf(this.path, this.turn + 1))) return false;
    return fs.readFileSync(own, "utf8").startsWith(this.#token);
  }
}

/** Does some work as the only writer of some files. It calls `requireHeld` before each write. */
export async function withLocks<T>(
  paths: readonly string[],
  work: (requireHeld: () => void) => Promise<T>,
): Promise<T> {
  const locks: Lock[] = [];
  try {
    for (const path of paths) locks.push(await Lock.take(path));
    return await work(() => locks.forEach((lock) => lock.requireHeld()));
  } finally {
    for (const lock of locks) lock.release();
  }
}

function folderOf(path: string): string {
  return `${path}.lock`;
}

function fileOf(path: string, turn: number): string {
  return builtin("path").join(folderOf(path), String(turn));
}
