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
/** See text/glossary.py. The name and the meaning are in English. */
type Term = { symbol: string; name: string; meaning: string; colour: string };
/** What the page acts on once. An empty notice takes the last one away. */
type News = { cue?: Cue; notice?: string; importRequest?: { test: boolean } };

/** What differs between Streamlit, the static site and a notebook. */
interface Host {
  post(batch: Batch): void;
  /** Whether the address bar and the keyboard are the lab's. */
  ownsPage: boolean;
  /** Whether the host draws the sidebar itself. */
  hasSidebar?: boolean;
  /** Whether Python runs in this browser, so that the visitor's code may too. */
  runsCode?: boolean;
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
  runsCode?: boolean;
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
  points(indices: number[]): Trace;
  spots(spots: (Numbers | null)[]): Trace;
  line(weights: Numbers): Trace;
  shape(corners: Numbers, colour: string): Trace;
  drops(indices: number[]): Trace;
}

/** Which of its own parts the stage draws. A lesson's card or a picture may leave some out. */
type StageParts = Record<"line" | "arrow" | "mistakes" | "update", boolean>;

/** One step on the stage, in layers from the bottom up. */
interface Drawing {
  /** On a canvas that is painted again only when this is another list. */
  still: Trace[];
  under: Trace[];
  /** Plotly's traces. They move quickly as long as their number stays the same. */
  plotted: Trace[];
  over: Trace[];
  /** Why something is missing. */
  words: string;
  /** A layer whose line is to be named. */
  key?: Trace;
}

/** Text in a panel: a formula, or words with perhaps a formula after them. */
type Line = string | { words: string; formula?: string };

/** What a lens may ask of the player. */
interface LensHost {
  server: Server | null;
  jump(step: number): void;
  /** Goes to a place on the slider, which is a visit if those are shown. */
  seek(place: number): void;
  visits(): import("./visits.js").Visits | null;
  showVisits(on: boolean): void;
  /** Whether the lesson's card hides this part of the screen. */
  hides(part: DrawnCard["hidden"][number]): boolean;
  redraw(): void;
  notify(text: string): void;
}

/** What a picture may ask of the lens round it. */
interface PictureHost extends LensHost {
  root: HTMLElement;
  /** The tab's link keys; see lenses/pictured.py. */
  choices(): Pictured;
  choose<Key extends keyof Pictured>(key: Key, value: Pictured[Key]): void;
}

/** A press on the stage: the snapped spot, the grid's decimals, and a test for nearness. */
interface Press {
  spot: number[];
  decimals: number;
  near(spot: Numbers): boolean;
}
