// What the dual form's pictures share: lines of arithmetic above them, and halos on the stage.

import { halos, mostHits } from "../stage/layers.js";
import { Picture } from "./picture.js";
import { Working } from "./readout.js";

/** @template {"dual_table" | "alpha" | "gram"} Name @extends {Picture<Name>} */
export class DualPicture extends Picture {
  working = new Working();
  mostHits = 1;

  /** Which lines the picture shows. @param {number} _step @returns {Line[]} */
  lines(_step) {
    return [];
  }

  load() {
    this.working.makeRoom(this.model.updates, (step) => this.lines(step));
  }

  extend() {
    this.mostHits = mostHits(this.model);
  }

  /** @param {number} step */
  show(step) {
    this.working.show(this.lines(step));
  }

  /** @param {number} step @param {Geometry} geometry */
  layers(step, geometry) {
    return halos(this.model, this.mostHits, step, geometry);
  }
}
