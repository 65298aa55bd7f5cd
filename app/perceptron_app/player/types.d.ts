// What Python sends (payload.py, channel.py), and the contracts between the player's parts.

// biome-ignore lint/suspicious/noExplicitAny: Plotly and each lens define their own shapes
type Loose = any;
declare const Plotly: Loose;
/** Each module by its path, and `resources`; see bundle.py and assets.py. */
declare const perceptronLab: Record<string, Loose>;

type Numbers = ArrayLike<number> & Iterable<number>;
/** A Plotly scatter trace; plot/painter.js can draw the same description on a canvas. */
type Trace = Record<string, Loose>;
type Edit = { kind: string } & Record<string, Loose>;
type Box = { x0: number; x1: number; y0: number; y1: number };
type Shape = { corners: Float64Array; faces: Int32Array | null };
type Dots = { X: Numbers; y: Numbers };

interface Payload {
  points: {
    X: Float64Array;
    y: Int8Array;
    features: string[];
    classes: string[];
    axes: string[];
    legend: string[];
  };
  settings: {
    eta: number;
    bias: boolean;
    kernel: "linear" | "polynomial" | "rbf";
    degree: number;
    offset: number;
    sigma: number;
  };
  run: {
    picks: Int32Array;
    cycle: [number, number] | null;
    tests: Float64Array;
    biases: Float64Array;
    norms: Float64Array;
    weights?: Float64Array;
    slack?: number;
    spared?: Int32Array;
    wrong?: Uint8Array;
  };
  verdict: {
    tone: string;
    title: string;
    detail: string;
    canGoOn: boolean;
    scaleHint: string | null;
    bound: number | null;
    boundText: string;
    parts: string;
  };
  lenses: Record<string, Loose>;
}

type LensEntry = { name: string; title: string; activity: boolean };

interface Standing {
  lens: string;
  frame: number;
  cue: { serial: number; step: number | null; play: boolean };
  present: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

interface Message extends Standing {
  session: string;
  acknowledged: number;
  revision: number;
  payload: Uint8Array;
  language: string;
  lensList: LensEntry[];
  notice: [number, string];
  replies: Record<number, Loose>;
  address: string;
  local: string | null;
  header: object | null;
  awaitsBrowser: boolean;
}

/** The way to Python. An exported page has none. */
interface Server {
  send(edit: Edit): void;
  ask(edit: Edit): Promise<Loose>;
}

/** Turns things in the data's space into trace coordinates for the current kind of stage. */
interface Geometry {
  /** Whether the axes are the features themselves. */
  native: boolean;
  box?: Box;
  points(indices: Iterable<number>): Trace;
  spots(spots: (Numbers | null)[]): Trace;
  line(weights: Numbers): Trace;
  shape(shape: Shape, colour: string): Trace;
  drops(indices: number[]): Trace;
}

interface LensHost {
  root: HTMLElement;
  server: Server | null;
  jump(step: number): void;
  redraw(): void;
  notify(text: string): void;
}

/** A press on the stage: the snapped spot, the grid's decimals, and a test for nearness. */
interface Press {
  spot: number[];
  decimals: number;
  near(spot: Numbers): boolean;
}

interface Lens {
  load(model: import("./model.js").Model, data: Loose): void;
  show?(step: number): void;
  /** Extra traces for the stage: beneath the points, unless marked `top`. */
  layers?(step: number, geometry: Geometry): Trace[];
  /** Takes over clicks; the index is the point clicked, or −1. */
  tap?(index: number): void;
  /** Takes over drags: returns what to do as the pointer moves, or null to pan. */
  grab?(press: Press): ((press: Press) => void) | null;
}
