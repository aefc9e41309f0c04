import { check, generate } from "../../mod.ts";
import { type BenchRow, medianTimes } from "./measure.ts";

const HOUSES = 100;

export default async function (): Promise<BenchRow[]> {
  const houses = Array.from({ length: HOUSES }, (_, i) => generate({ type: "house", seed: i + 1 }));
  const [ours, theirs] = await medianTimes([
    () => houses.forEach((house) => check(house)),
    () => houses.forEach((house) => JSON.parse(JSON.stringify(house))),
  ], { warmUps: 3 });
  const beside = "JSON.parse(JSON.stringify(house))";
  return [{ work: "Checking a default house", ours: ours / HOUSES, beside, theirs: theirs / HOUSES }];
}
