// What every picture and activity is. pictures/NAME.js exports one subclass, which draws the data
// that lenses/pictures/NAME.py builds. It overrides only the methods that it needs.

/** @template {keyof PictureData} Name */
export class Picture {
  /** The run as far as the class has seen it. Draw nothing beyond `model.updates`. */
  model = /** @type {import("../model.js").Model} */ (/** @type {unknown} */ (null));
  data = /** @type {PictureData[Name]} */ (/** @type {unknown} */ (null));
  /** The stage's own parts that its layers take the place of. @type {(keyof StageParts)[]} */
  replaces = [];
  /** Set this field to take over clicks on the stage. The index is the point clicked, or −1.
   * @type {((index: number, press: Press) => void) | undefined} */
  tap;
  /** Set this field to take over drags. It returns what to do as the pointer moves, or null to pan.
   * @type {((press: Press) => ((press: Press) => void) | null) | undefined} */
  grab;

  /** A subclass puts its elements into `host.root`. @param {PictureHost} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {import("../model.js").Model} model @param {PictureData[Name]} data */
  use(model, data) {
    const onlySeenFurther =
      model.points === this.model?.points && model.updates > this.model.updates;
    this.model = model;
    this.data = data;
    if (!onlySeenFurther) this.load();
    this.extend();
  }

  /** There is a new run. */
  load() {}

  /** Follows `load`, and every step that reveals more of a hidden run. It must be quick. */
  extend() {}

  /** @param {number} _step @param {Visit | null} _visit */
  show(_step, _visit) {}

  /** The points have changed, and Python may not have answered yet. @param {Dots} _dots */
  showPoints(_dots) {}

  /** Traces for the stage. They go beneath the line and the points, or above them if marked `over`.
   * A line with a `name` is named above the plot. This is called before `show`, and for other steps
   * when an animation is downloaded.
   * @param {number} _step @param {Geometry} _geometry @param {Visit | null} _visit @returns {Trace[]} */
  layers(_step, _geometry, _visit) {
    return [];
  }

  /** Spots that the stage should keep in view besides the points. @returns {number[][]} */
  framing() {
    return [];
  }

  /** What a downloaded picture should show instead of the stage.
   * @returns {{ data: Trace[], layout: Trace } | null} */
  figure() {
    return null;
  }
}
