// Every visit of a run that takes its points in turn, found from the gaps between its updates.

export class Visits {
  /** @param {NonNullable<DrawnRun["epochs"]>} epochs @param {number} size */
  constructor({ gaps, visits }, size) {
    this.size = size;
    this.length = visits;
    let total = 0;
    /** The visit that made each update; visit 0 is the start. */
    this.made = Float64Array.from([0, ...gaps], (gap) => {
      total += gap;
      return total;
    });
  }

  /** How many updates have been made by the end of a visit. @param {number} visit */
  step(visit) {
    let low = 0;
    let high = this.made.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.made[middle] <= visit) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} length @returns {Visits} only the first so many */
  upTo(length) {
    return length < this.length ? Object.assign(Object.create(this), { length }) : this;
  }

  /** @param {number} number @returns {Visit | null} */
  at(number) {
    if (!number) return null;
    const epoch = Math.ceil(number / this.size);
    const index = (number - 1) % this.size;
    return { number, epoch, index, updated: this.made[this.step(number)] === number };
  }
}
