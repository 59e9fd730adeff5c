import type { Excerpt, FactRow, Field, Span } from "../bindings";

export const PAGE_ROWS = 100;

export const FIELDS: Record<Field, string> = {
  standing: "Status",
  material: "Material",
  property: "Property",
  value: "Value",
  conditions: "Conditions",
  process: "Process",
  technique: "Technique",
  sample: "Sample",
  paper: "Paper",
  head: "From",
  relation: "Relation",
  tail: "To",
};

interface ShownCell {
  text: string;
  note?: string | null;
  isInferred?: boolean;
}

export function cellOf(row: FactRow, field: Field): ShownCell {
  const [head = "", relation = "", tail = ""] = row.relation ?? [];
  const page = row.sources[0]?.page;
  const places = [page && `p. ${page}`, row.sources.length > 1 && `×${row.sources.length}`];
  const cells: Record<Field, ShownCell> = {
    standing: { text: row.standing },
    material: { text: row.material, note: row.form, isInferred: row.is_material_inferred },
    property: { text: row.property },
    value: { text: row.value, note: row.correction?.value ? `printed ${row.printed}` : row.is_typed ? "by hand" : "" },
    conditions: { text: row.conditions.map(([, text]) => text).join(", ") },
    process: { text: row.processes.join(", ") },
    technique: { text: row.technique ?? "" },
    sample: { text: row.sample?.name ?? "", isInferred: row.sample?.is_confirmed === false },
    paper: { text: row.title, note: places.filter(Boolean).join(" ") },
    head: { text: head },
    relation: { text: relation },
    tail: { text: tail },
  };
  return cells[field];
}

/** The fields that say something in some row, and those that are always wanted. */
export const usedFields = (rows: FactRow[], fields: Field[], always: Field[]) =>
  fields.filter((field) => always.includes(field) || rows.some((row) => cellOf(row, field).text));

/** An excerpt cut at the edges of some spans, each piece with the shortest of them that covers it. */
export function pieces<T extends { span: Span }>(excerpt: Excerpt, marks: T[]): { text: string; mark?: T }[] {
  const [characters, { start, end }] = [Array.from(excerpt.text), excerpt.span];
  const inner = marks.flatMap(({ span }) => [span.start, span.end]).filter((edge) => start < edge && edge < end);
  const edges = [...new Set([start, ...inner, end])].sort((one, other) => one - other);
  const shortestFirst = marks.toSorted(
    ({ span: one }, { span: other }) => one.end - one.start - other.end + other.start,
  );
  return edges.slice(0, -1).map((from, index) => ({
    text: characters.slice(from - start, (edges[index + 1] ?? end) - start).join(""),
    mark: shortestFirst.find(({ span }) => span.start <= from && from < span.end),
  }));
}

export function clipped(text: string, most: number): string {
  const characters = Array.from(text);
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}
