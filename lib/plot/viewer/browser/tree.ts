import type { SceneElement, SceneFault, ViewerScene } from "../scene.ts";
import type { Dom, PageElement } from "./dom.ts";

/** What the rows of the tree ask for. */
export interface TreeActions {
  goTo(element: SceneElement): void;
  goToFault(fault: SceneFault): void;
  setVisible(elements: readonly SceneElement[], visible: boolean): void;
  isolate(elements: readonly SceneElement[]): void;
  isVisible(element: SceneElement): boolean;
}

/**
 * Fills the list of faults and the tree of elements, which a search turns into a list of matches. Rows are made only
 * when their group opens. Returns the function that brings the tick boxes up to date.
 */
export function createTree({ byId, make, button }: Dom, scene: ViewerScene, actions: TreeActions): () => void {
  const PAGE = 100; // Rows that are made at a time.
  // The order of categories, and of matches. Any other comes last.
  const FIRST = ["spaces", "vents", "equipment", "ducts", "insulation", "hangers"];
  type Grouping = (element: SceneElement) => string | undefined;
  const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
  const storeyNames = new Map(scene.storeys.map(({ level, name }) => [level, name]));
  const storey: Grouping = (element) => storeyNames.get(element.storey);
  const category: Grouping = (element) => element.category === "spaces" ? "Rooms" : capitalised(element.category);
  const system: Grouping = ({ part }) => part && scene.parts[part] && `${capitalised(scene.parts[part].system)} air`;
  const network: Grouping = ({ part }) => scene.parts[part!].network;
  const GROUPINGS: Record<string, Grouping[]> = {
    storey: [storey, category],
    system: [system, network, category],
    category: [category, storey],
  };
  const rankOf = ({ category }: SceneElement): number => (FIRST.indexOf(category) + 1) || FIRST.length + 1;
  const ranked = scene.elements.toSorted((a, b) => rankOf(a) - rankOf(b));
  const collator = new Intl.Collator("en", { numeric: true });
  const levels = new Map(scene.storeys.map(({ level, name }) => [name, level]));
  let boxes: { box: PageElement; elements: readonly SceneElement[] }[] = [];

  const tick = ({ box, elements }: typeof boxes[number]): void => {
    box.checked = elements.some(actions.isVisible);
    box.indeterminate = box.checked && !elements.every(actions.isVisible);
  };
  const rowOf = (label: PageElement, name: string, elements: readonly SceneElement[]): PageElement => {
    const box = make("input", { type: "checkbox", ariaLabel: `Show ${name}`, title: "Show or hide" });
    box.addEventListener("change", () => actions.setVisible(elements, box.checked));
    boxes.push({ box, elements });
    tick({ box, elements });
    const properties = { className: "only", ariaLabel: `Isolate ${name}`, title: "Show only this" };
    return make("div", { className: "row" }, label, button(properties, () => actions.isolate(elements), "only"), box);
  };
  const fill = <T>(list: PageElement, items: readonly T[], nodeOf: (item: T) => PageElement): void => {
    list.append(...items.slice(0, PAGE).map(nodeOf));
    if (items.length <= PAGE) return;
    const more = button({ className: "more" }, () => {
      more.remove();
      fill(list, items.slice(PAGE), nodeOf);
    }, `${items.length - PAGE} more…`);
    list.append(more);
  };
  // A heading that opens a list, which is filled the first time.
  const folder = (name: string, count: number, onOpen: (list: PageElement) => void): [PageElement, PageElement] => {
    const list = make("div", { className: "list", hidden: true });
    let filled = false;
    const heading = button(
      { className: "folder", ariaExpanded: "false" },
      () => {
        if (!filled) onOpen(list);
        filled = true;
        list.hidden = !list.hidden;
        heading.ariaExpanded = String(!list.hidden);
      },
      name,
      make("small", {}, String(count)),
    );
    return [heading, list];
  };
  const leafOf = (element: SceneElement): PageElement => {
    const { name, place } = element;
    return rowOf(button({ className: "leaf" }, () => actions.goTo(element), name, make("small", {}, place)), name, [
      element,
    ]);
  };
  const fillGroups = (list: PageElement, elements: readonly SceneElement[], [by, ...rest]: Grouping[]): void => {
    if (!by) return fill(list, elements, leafOf);
    const groups = [...Map.groupBy(elements.filter(by), (element) => by(element)!)];
    if (by === storey) groups.sort(([a], [b]) => levels.get(b)! - levels.get(a)!);
    else if (by !== category) groups.sort(([a], [b]) => collator.compare(a, b));
    fill(list, groups, ([name, own]) => {
      const [heading, inner] = folder(name, own.length, (inner) => fillGroups(inner, own, rest));
      return make("div", {}, rowOf(heading, name, own), inner);
    });
  };
  const byElementId = new Map(scene.elements.toReversed().map((element) => [element.id, element]));
  const faultOf = (fault: SceneFault): PageElement => {
    const element = byElementId.get(fault.ids[0]);
    const where = element ? `${element.name} · ${element.place}` : storeyNames.get(fault.storey) ?? "";
    const name = capitalised(fault.kind.replaceAll("-", " "));
    const properties = { className: "leaf fault", title: fault.message };
    return button(properties, () => actions.goToFault(fault), name, make("small", {}, where));
  };

  const plain = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  let texts: string[] | undefined;
  // A word matches the start of a word. A number matches whole, and after its word: "office 3" is not "Office 31".
  const matches = (query: string): SceneElement[] => {
    const terms = plain(query).match(/(\S*\p{L} )?\p{N}+ |\S+/gu) ?? [];
    texts ??= ranked.map((own) =>
      plain([own.name, own.place, own.id, category(own), scene.parts[own.part!]?.network ?? ""].join(" "))
    );
    return ranked.filter((_, i) => terms.every((term) => texts![i].includes(` ${term}`)));
  };

  const list = (): void => {
    const query = byId("search").value.trim();
    const tree = byId("tree");
    boxes = [];
    tree.replaceChildren();
    if (query) {
      const found = matches(query);
      const count = make("span", {}, found.length ? `${found.length} found` : "Nothing has these words in its name.");
      tree.append(found.length ? rowOf(count, "all that is found", found) : make("div", { className: "row" }, count));
      return fill(tree, found, leafOf);
    }
    if (scene.faults.length) {
      const [heading, inner] = folder("Faults", scene.faults.length, (inner) => fill(inner, scene.faults, faultOf));
      heading.className += " fault";
      tree.append(make("div", { className: "row" }, heading), inner);
    }
    fillGroups(tree, ranked, GROUPINGS[byId("group").value]);
  };
  byId("search").addEventListener("input", list);
  byId("search").addEventListener("keydown", ({ key }) => {
    const [first] = key === "Enter" && byId("search").value.trim() ? matches(byId("search").value) : [];
    if (first) actions.goTo(first);
  });
  byId("group").addEventListener("change", () => {
    byId("search").value = "";
    list();
  });
  list();
  return () => boxes.forEach(tick);
}
