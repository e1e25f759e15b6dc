/* exported RunChart */
/* global byId, svg, count, moveByKey */
// A column for each run: above, the size of the reference; below, how near it came to a compile.

class RunChart {
  constructor(runs, onChoose) {
    this.runs = runs;
    this.element = byId('chart');
    this.element.setAttribute('aria-valuemax', runs.length);
    this.element.addEventListener('click', event => {
      const x = event.clientX - this.element.getBoundingClientRect().left;
      const run = runs[Math.floor((x - this.left) / this.step)];
      if (run) {
        onChoose(run);
      }
    });
    this.element.addEventListener('keydown', event => {
      const steps = {ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1,
        PageDown: -10, PageUp: 10};
      const to = moveByKey(event, steps, runs.indexOf(this.run), runs.length);
      if (to !== null) {
        onChoose(runs[to], 'runs');
      }
    });
  }

  static sizeAfter({compiles, methods}) {
    return methods.reference + (compiles ? methods.new - methods.leaving : 0);
  }

  static describe(run) {
    const {methods} = run;
    return `${run.stop.label} ${run.stop.subject || ''}\n${run.verdict} (${run.reason}): ` +
      `${count(methods.new)} new, ${count(methods.leaving)} lost and ` +
      `${count(methods.carried)} carried against ${count(methods.threshold)}; ` +
      `${count(RunChart.sizeAfter(run))} hot methods`;
  }

  // A round number of at least `size`, whose half is round too.
  static ceiling(size) {
    const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(size / 3)));
    return Math.max(unit, Math.ceil(size / unit) * unit);
  }

  middle(index) {
    return this.left + (index + 0.5) * this.step;
  }

  rule(y, label, kind = 'rule') {
    return svg('g', {}, svg('line', {class: kind, x1: this.left, x2: this.right, y1: y, y2: y}),
      svg('text', {x: this.left - 8, y: y + 4, 'text-anchor': 'end'}, label));
  }

  drawSizes(top, bottom) {
    const sizes = this.runs.map(RunChart.sizeAfter);
    const most = RunChart.ceiling(sizes.reduce((a, b) => Math.max(a, b), 1));
    const y = size => bottom - (bottom - top) * size / most;
    const steps = sizes.map((size, i) => `H${this.middle(i)}V${y(size)}`).join('');
    const curve = `M${this.middle(0)},${y(sizes[0])}${steps}H${this.right}`;
    const chart = svg('g', {},
      svg('text', {x: this.left, y: top - 7}, 'Hot methods in the reference'),
      ...[0, most / 2, most].map(size => this.rule(y(size), count(size))),
      svg('path', {class: 'area', d: `${curve}V${bottom}H${this.middle(0)}Z`}),
      svg('path', {class: 'curve', d: curve}));
    this.runs.forEach((run, i) => {
      if (run.compiles || this.step >= 9) {
        chart.append(svg('circle', {class: run.compiles ? 'compile' : 'skip', cx: this.middle(i),
          cy: y(sizes[i]), r: this.step >= 9 ? 3.5 : 1.5}));
      }
    });
    return chart;
  }

  // Methods and classes each have a threshold, and either can bring a compile about.
  static shares({methods, classes}) {
    const [ofMethods, ofClasses] = [methods, classes].map(numbers => {
      const threshold = Math.max(numbers.threshold, 1);
      const lost = numbers.leaving / threshold;
      return {added: numbers.new / threshold, lost, stale: lost + numbers.carried / threshold};
    });
    return {...(ofMethods.stale >= ofClasses.stale ? ofMethods : ofClasses),
      added: Math.max(ofMethods.added, ofClasses.added)};
  }

  // Bars are cut off past the threshold: a first profile would dwarf the rest.
  drawChanges(top, bottom) {
    const MOST = 1.35;
    const zero = (top + bottom) / 2;
    const unit = (zero - top) / MOST;
    const width = Math.max(1, Math.min(22, this.step * 0.6));
    const height = share => share && Math.max(1, unit * Math.min(MOST, share));
    const chart = svg('g', {}, this.rule(zero, '0'),
      svg('text', {x: this.left, y: top - 6}, 'How near methods or classes came to a threshold'));
    this.runs.map(RunChart.shares).forEach((shares, i) => {
      const [added, stale] = [height(shares.added), height(shares.stale)];
      const lost = stale && stale * shares.lost / shares.stale;
      const blocks = [['added', zero - added, added], ['lost', zero, lost],
        ['carried', zero + lost, stale - lost]];
      for (const [tone, y, size] of blocks.filter(block => block[2] > 0)) {
        chart.append(svg('rect',
          {class: `block ${tone}`, x: this.middle(i) - width / 2, y, width, height: size}));
      }
    });
    chart.append(this.rule(zero - unit, 'new', 'threshold'),
      this.rule(zero + unit, 'stale', 'threshold'));
    return chart;
  }

  // As many as fit, counted from the chosen one.
  drawLabels(chosen, y) {
    const [LEAST_WIDTH, LETTER_WIDTH] = [60, 6.5];
    const every = Math.ceil(LEAST_WIDTH / this.step);
    const letters = Math.floor(every * this.step / LETTER_WIDTH) - 1;
    const placeOf = i => Math.min(this.middle(i), this.right - LEAST_WIDTH / 2.5);
    const labels = svg('g', {'text-anchor': 'middle'});
    for (let i = chosen % every; i < this.runs.length; i += every) {
      const {label} = this.runs[i].stop;
      const isClear = placeOf(i) === this.middle(i) &&
        Math.abs(placeOf(i) - placeOf(chosen)) > LEAST_WIDTH - 8;
      if (i === chosen || isClear) {
        const kind = i === chosen ? 'label chosen' : 'label';
        labels.append(svg('text', {class: kind, x: placeOf(i), y},
          label.length > letters ? `…${label.slice(1 - letters)}` : label));
      }
    }
    return labels;
  }

  show(run) {
    const {clientWidth: width, clientHeight: height} = this.element;
    const chosen = this.runs.indexOf(run);
    Object.assign(this, {run, left: 48, right: width});
    if (width <= this.left) {
      return;
    }
    this.step = (this.right - this.left) / this.runs.length;
    const column = (i, kind, ...children) => svg('rect', {class: kind, x: this.left + i * this.step,
      y: 0, width: Math.max(this.step, 2), height, rx: 4}, ...children);
    const split = Math.round(height * 0.42);
    const chart = svg('svg', {width, height, 'aria-hidden': true}, column(chosen, 'cursor'),
      this.drawSizes(18, split), this.drawChanges(split + 32, height - 20),
      this.drawLabels(chosen, height - 5));
    this.runs.forEach((one, i) =>
      chart.append(column(i, 'column', svg('title', {}, RunChart.describe(one)))));
    this.element.replaceChildren(chart);
    this.element.setAttribute('aria-valuenow', chosen + 1);
    this.element.setAttribute('aria-valuetext', RunChart.describe(run));
  }
}
