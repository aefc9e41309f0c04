// Deno resolves its module graph again for each dynamic import, so the commonest export is loaded with the entry.
import "../lib/io/ifc/to_ifc.ts";
import "./commands/export.ts";
import "./task.ts";
