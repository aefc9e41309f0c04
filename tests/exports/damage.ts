import { add3, type Vec3 } from "../../lib/geometry/vec3.ts";
import type { AirPart, Port } from "../../lib/model/air.ts";
import type { Building } from "../../lib/model/building.ts";
import { type Random, streamOf } from "../../lib/model/random.ts";

const withPorts = (part: AirPart, which: (index: number) => boolean, change: (port: Port) => Partial<Port>) => ({
  ...part,
  ports: part.ports.map((port, i) => which(i) ? { ...port, ...change(port) } : port),
});

/** All the ports of a part, or one of them. */
function somePorts({ ports }: AirPart, random: Random) {
  const one = random.integer(0, 2) ? undefined : random.integer(0, ports.length - 1);
  return (index: number) => one === undefined || index === one;
}

function moved(part: AirPart, by: Vec3): AirPart {
  const move = (point: Vec3) => add3(point, by);
  return {
    ...withPorts(part, () => true, ({ at }) => ({ at: move(at) })),
    ..."body" in part && { body: { ...part.body, centre: move(part.body.centre) } },
    ..."centre" in part && { centre: move(part.centre) },
    ..."corner" in part && { corner: move(part.corner) },
    ..."path" in part && { path: part.path.map(move) },
  };
}

const DAMAGES: Record<string, (part: AirPart, random: Random) => AirPart[]> = {
  removed: () => [],
  moved(part, random) {
    const reach = random.pick([3, 30, 300, 1000]);
    const offset = () => random.integer(-reach, reach) / 1000 + 1e-4;
    return [moved(part, [offset(), offset(), offset()])];
  },
  reversed: (part, random) => [
    withPorts(part, somePorts(part, random), ({ air }) => ({ air: air === "in" ? "out" : "in" })),
  ],
  resized(part, random) {
    const factor = random.pick([0.5, 0.9, 1.1, 1.5, 2]);
    return [withPorts(part, somePorts(part, random), ({ section: { shape, width, height } }) => ({
      section: { shape, width: width * factor, height: height * factor },
    }))];
  },
};

/** A building with up to three parts damaged, and what was done. IFC holds no service space, so that is left out. */
export function damaged(building: Building, seed: number): { building: Building; done: string } {
  const random = streamOf(seed, "damage");
  const done: string[] = [];
  let { parts } = building.air;
  for (let left = random.integer(1, 3); left > 0; left--) {
    // The kind comes first, so that the one furnace is damaged as often as the hundred segments.
    const kind = random.pick([...new Set(parts.map(({ kind }) => kind))]);
    const victim = random.pick(parts.filter((part) => part.kind === kind));
    const name = random.pick(Object.keys(DAMAGES));
    parts = parts.flatMap((part) => part === victim ? DAMAGES[name](part, random) : part);
    done.push(`${victim.id} ${name}`);
  }
  const air = { ...building.air, parts, clearances: [] };
  return { building: { ...building, hatches: [], air }, done: done.join(", ") };
}
