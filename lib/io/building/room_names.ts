import table from "../../../data/room_names.json" with { type: "json" };
import { isOutdoors, type RoomUse, UNVENTED_USES, VENTED_USES } from "../../model/uses.ts";

/** A use, or that a space is a garden, a balcony or a roof. */
export type NamedUse = RoomUse | "outdoors";

/** Every use that a room can be given. Spaces in the open air are not read. */
export const ROOM_USES: readonly RoomUse[] = [...VENTED_USES, ...UNVENTED_USES].filter((use) => !isOutdoors(use));

// Shorter words than this are too often a part of other words, so they count only by themselves.
const SHORTEST_STEM = 5;
// Stems that compounds begin with, and that are safe although they are short.
const SHORT_STEMS = new Set([
  "wohn",
  "woon",
  "sove",
  "bath",
  "büro",
  "mech",
  "flur",
  "møde",
  "møte",
  "möte",
  "кухн",
  "ванн",
]);

// A hint counts only where no word does: a "master bath" is no bedroom, and a "roof store" is indoors.
const WORDS = [table.words, table.hints].flatMap((uses) =>
  Object.entries(uses).flatMap(([use, words]) =>
    words.map((word) => {
      const isStem = use !== "outdoors" && (word.length >= SHORTEST_STEM || SHORT_STEMS.has(word));
      const forms = isStem ? [plain(word)] : [` ${plain(word)} `, ` ${plain(word)}s `];
      return { use: use as NamedUse, length: word.length, forms };
    })
  ).sort((a, b) => b.length - a.length)
);

/** The use that the first telling one of some names gives, through `data/room_names.json`. Its longest word decides. */
export function useOfNames(names: readonly (string | undefined)[]): NamedUse | undefined {
  for (const name of names) {
    const text = ` ${plain(name ?? "")} `;
    const use = ROOM_USES.find((each) => each.toLowerCase() === text.trim()) ??
      WORDS.find(({ forms }) => forms.some((form) => text.includes(form)))?.use;
    if (use) return use;
  }
}

function plain(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/\P{L}+/gu, " ").trim();
}
