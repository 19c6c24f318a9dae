// What a sandbox's front end and sandbox/page.py say to each other.

export type Setting = number | string | boolean;
/** x, y and the class. */
export type Point = [number, number, number];

/** See sandbox/state.py. */
export type State = {
  points: Point[];
  box: number[];
  axes: string[];
  classes: string[];
  settings: Record<string, Setting>;
  records: Record<string, number[][]>;
};

type Common = {
  key: string;
  label: string;
  group: string;
  shown: boolean;
  also: Record<string, Setting>;
};
export type NumberControl = Common & {
  kind: "number";
  stops: number[];
  least: number;
  most: number;
  whole: boolean;
  along: 0 | 1 | null;
};
/** See sandbox/controls.py. */
export type Control =
  | NumberControl
  | (Common & { kind: "choice" | "menu"; options: string[] })
  | (Common & { kind: "toggle" | "button" });

export type Axis = { limits: [number, number]; places: [number, number]; grain: number };

/** See sandbox/view.py. `picture` and `working` are markup, and the other texts are plain. */
export type View = {
  picture: string;
  working: string;
  readout: string;
  inWords: string;
  again: string;
  controls: Control[];
  axes: Axis[];
  looks: { color: string; marker: string }[];
  dimensions: number;
  takesData: boolean;
  pointName: string;
  mostPoints: number;
};

export type Action =
  | { type: "paste"; text: string }
  | { type: "file"; name: string; content: string; columns: string[] | null }
  | { type: "export" }
  | { type: "control"; key: string; option?: string };

export type Request = { kind: string; state: State; draft: boolean; action?: Action };
export type Offer = { label: string; options: string[]; value: string };
export type Answer = {
  view?: View;
  changes?: Partial<State>;
  problem?: string;
  message?: string;
  columns?: Offer[];
  csv?: string;
};

/** Where a sandbox runs: in the page, or in a notebook. */
export type Host = {
  /** `request` is called when Python is ready for it, so that it has the newest state. */
  ask: (request: () => Request, onProgress: (news: string) => void) => Promise<Answer>;
  keep: (state: State) => void;
  /** Called if Python finds the state damaged. */
  recover?: (problem: string) => void;
};
