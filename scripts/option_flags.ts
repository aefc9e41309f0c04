import { parseJson } from "../lib/io/files.ts";
import { type Config, OPTION_FLAGS, readConfig, withOption } from "../lib/io/option_files.ts";
import { Refusal } from "../lib/model/errors.ts";
import { BUILDING_TYPES } from "../lib/model/options.ts";
import { ROUTER_NAMES } from "../lib/model/options/air.ts";
import type { Flag, Typed } from "./flags.ts";

/** The flags that describe a building. */
export const BUILDING_FLAGS: Record<(typeof OPTION_FLAGS)[number] | "config" | "set", Flag> = {
  type: { value: "TYPE", help: BUILDING_TYPES.join(", ") },
  seed: { value: "SEED", help: "An integer or any text" },
  storeys: { value: "N", help: "Occupied storeys above ground" },
  name: { value: "TEXT", help: "The building's name in exports" },
  router: { value: "ROUTER", help: `${ROUTER_NAMES.join(", ")}, or a module that default-exports your own` },
  footprint: { value: "FILE", help: "GeoJSON, or a JSON list of points in metres" },
  feature: { value: "ID", help: "The outline to take from that file" },
  crs: { value: "CRS", help: "Its coordinates, if it does not say: metres, feet, EPSG:3857, north-first and so on" },
  model: { value: "FILE", help: "Your own building, to be given air: an .ifc file, or rooms in GeoJSON" },
  config: { value: "FILE", help: "Options as JSON, with comments if you like. Flags beat it" },
  set: { value: "KEY=VALUE", repeats: true, help: "Any option in docs/options.md, such as air.shape=round" },
};

// A name or a seed such as 007 or 1e3 stays as typed.
const TEXTS = ["seed", "name", "feature", "crs", "model"];

/** The config file's options, with the flags laid over them. */
export async function configOf(typed: Typed): Promise<Config> {
  let config = typed.has("config") ? await readConfig(typed.one("config")!) : {};
  // A whole group goes first, so that it cannot wipe out a key that is set inside it.
  const settings = typed.all("set").map((text) => splitSetting("set", text)).sort(([a], [b]) => a.length - b.length);
  for (const [key, text] of settings) config = withOption(config, key, await valueOf(key, text));
  for (const key of OPTION_FLAGS.filter(typed.has)) {
    const text = typed.one(key)!;
    config[key] = key === "storeys" ? await valueOf(key, text) : text;
  }
  const keys = [...settings.map(([key]) => key), ...OPTION_FLAGS.filter(typed.has)];
  const doubled = keys.find((key, i) => keys.indexOf(key) < i);
  if (doubled) throw new Refusal(`${doubled} is set twice. Set it once.`);
  return config;
}

/** The key and the value in `KEY=VALUE`. */
export function splitSetting(flag: string, text: string): [key: string, value: string] {
  const [key, value] = text.match(/^([^=]+)=(.+)$/s)?.slice(1) ?? [];
  if (key === undefined) throw new Refusal(`--${flag} ${text} needs a key and a value. Write --${flag} KEY=VALUE.`);
  return [key.trim(), value];
}

/** A typed value: JSON if it reads as that, and else text. */
export async function valueOf(key: string, text: string): Promise<unknown> {
  return TEXTS.includes(key) ? text : await parseJson(text).catch(() => text.trim());
}
