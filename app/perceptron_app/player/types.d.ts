// The contracts between the player's parts. What Python sends and takes is in messages.d.ts,
// which `npm run check` generates from perceptron_app/protocol.

// biome-ignore lint/suspicious/noExplicitAny: Plotly and each lens define their own shapes
type Loose = any;
declare const Plotly: Loose;
/** Each module by its path, and `resources`; see bundle.py and assets.py. */
declare const perceptronLab: Record<string, Loose>;
declare const perceptronLabTooOld: Record<string, string>;

type Numbers = ArrayLike<number> & Iterable<number>;
/** A Plotly scatter trace; plot/painter.js can draw the same description on a canvas.
 * With `z`, plot/space.js flattens it first. */
type Trace = Record<string, Loose>;
type Box = { x0: number; x1: number; y0: number; y1: number };
/** The points with any unanswered edits. `typed` has the text in a cell, by point id and feature. */
type Dots = { X: Numbers; y: Numbers; ids: Numbers; typed: Map<string, string> };
type Visit = { number: number; epoch: number; index: number; updated: boolean };
/** Where points can be changed: on the stage, only in the Points tab, or nowhere. */
type Editing = "stage" | "table" | "none";
/** What the page acts on once. An empty notice takes the last one away. */
type News = { cue?: Cue; notice?: string; importRequest?: { test: boolean } };

/** What differs between Streamlit, the static site and a notebook. */
interface Host {
  post(batch: Batch): void;
  /** Whether the address bar and the keyboard are the lab's. */
  ownsPage: boolean;
  /** Whether the host draws the sidebar itself. */
  hasSidebar?: boolean;
  /** Where the style sheet goes, if not in the document's head. */
  styleRoot?: HTMLElement;
  stop?(): void;
  retry?(): void;
  /** Returns true if it has dealt with an edit, which then need not go to Python. */
  answerAtOnce?(edit: Edit): boolean;
  /** Called when the language is first known, and whenever it changes. */
  translate?(): void;
}

/** The way to Python. An exported page has none. */
interface Server {
  /** The lab's address, if it has one. */
  page: string;
  send(edit: Edit): void;
  ask(edit: Edit): Promise<Loose>;
  /** Stops long work, in a host that can. */
  stop?(): void;
  /** Starts Python again after a failure. */
  retry?(): void;
}

/** Turns things in the data's space into trace coordinates for the current kind of stage. */
interface Geometry {
  /** Whether the axes are the features themselves. */
  native: boolean;
  box?: Box;
  /** On a flat stage, the data units in one pixel across and one pixel up. */
  pixel?: number[];
  points(indices: Iterable<number>): Trace;
  spots(spots: (Numbers | null)[]): Trace;
  line(weights: Numbers): Trace;
  shape(corners: Numbers, colour: string): Trace;
  drops(indices: number[]): Trace;
}

interface LensHost {
  root: HTMLElement;
  server: Server | null;
  jump(step: number): void;
  /** Goes to a place on the slider, which is a visit if those are shown. */
  seek(place: number): void;
  visits(): import("./visits.js").Visits | null;
  showVisits(on: boolean): void;
  redraw(): void;
  notify(text: string): void;
}

/** A press on the stage: the snapped spot, the grid's decimals, and a test for nearness. */
interface Press {
  spot: number[];
  decimals: number;
  near(spot: Numbers): boolean;
}

type AnyLens = Lens<keyof LensData>;

/** What a picture may ask of the lens round it. */
interface PictureHost extends LensHost {
  /** The point chosen for a closer look, counted from 0, or null to follow the run. */
  point(): number | null;
  choosePoint(index: number | null): void;
}

/** One of a lens's pictures; see ui/pictures.js. */
interface Picture<Name extends keyof LensData> extends Lens<Name> {
  /** What to look for, in a sentence. */
  note?(): string;
}

interface Lens<Name extends keyof LensData> {
  load(model: import("./model.js").Model, data: LensData[Name]): void;
  show?(step: number, visit: Visit | null): void;
  showPoints?(dots: Dots): void;
  /** What a downloaded picture should show instead of the stage. */
  figure?(): { data: Trace[]; layout: Trace } | null;
  /** Extra traces for the stage: beneath the line, or above it if marked `over`. One marked `top` is
   * above the points too, but Plotly draws it, so it should not move with the step.
   * It is asked before `show`, and for other steps when a picture is downloaded. */
  layers?(step: number, geometry: Geometry, visit: Visit | null): Trace[];
  /** Spots that the stage should keep in view besides the points. */
  framing?(): number[][];
  /** Whether its layers draw w, so that the stage need not. */
  drawsW?(): boolean;
  /** Takes over clicks; the index is the point clicked, or −1. */
  tap?(index: number, press: Press): void;
  /** Takes over drags: returns what to do as the pointer moves, or null to pan. */
  grab?(press: Press): ((press: Press) => void) | null;
}
