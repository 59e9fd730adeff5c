import type { Axis, FactQuery, GraphEdge, NameClass, RowId } from "../bindings";
import type { Project } from "../project.svelte";

export const EVERYTHING: FactQuery = {
  view: null,
  search: "",
  material: null,
  property: null,
  relation: null,
  between: null,
  paper: null,
  composition: "",
  value: "",
  condition: "",
  unit: "",
  standing: null,
  origin: null,
  is_flagged: false,
  sort: null,
  is_descending: false,
  group: null,
};

export type Mode = "values" | "relations" | "plot" | "graph";

export const rowKey = (row: RowId) => JSON.stringify(row);

/** What the user is asking of the facts. It outlasts a visit to the paper. */
export class Inquiry {
  query = $state({ ...EVERYTHING });
  mode = $state<Mode>("values");
  selected = $state.raw<RowId>();
  axis = $state.raw<Axis>({ kind: "material" });
  isLog = $state({ value: false, against: false });
  /** The name in the middle of the graph. */
  centre = $state.raw<NameClass>();
  edge = $state.raw<{ head: NameClass; tail: NameClass; edge: GraphEdge }>();

  /** The query, less the parts that this mode does not show. */
  get asked(): FactQuery {
    const { query, mode } = this;
    if (mode === "graph") return { ...EVERYTHING, standing: query.standing };
    if (mode === "relations") return { ...query, view: "relations", value: "", unit: "", origin: null };
    return { ...query, view: "values", relation: null };
  }

  get isNarrowed() {
    const { sort, is_descending, group } = EVERYTHING;
    return JSON.stringify({ ...this.query, sort, is_descending, group }) !== JSON.stringify(EVERYTHING);
  }

  show(mode: Mode) {
    if ((mode === "relations") !== (this.mode === "relations")) this.query.sort = this.query.group = null;
    this.mode = mode;
    this.selected = this.edge = undefined;
  }
}

const inquiries = new WeakMap<Project, Inquiry>();

export function inquiryOf(project: Project): Inquiry {
  const inquiry = inquiries.get(project) ?? new Inquiry();
  inquiries.set(project, inquiry);
  return inquiry;
}
