/* global byId, readModel, listRun, weighTree, isWithin, formerNames, findCounterpart, Address */
/* global showTotals, showNotices, showVerdict, showRanking, search, RunChart, Treemap, List */
// Turns what the reader chooses into the page's address, and has each part show what that says.

function startTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const {dataset} = document.documentElement;
  const other = () =>
    (dataset.theme ? dataset.theme === 'dark' : system.matches) ? 'light' : 'dark';
  const label = () => { byId('theme').textContent = `Use ${other()} theme`; };
  byId('theme').addEventListener('click', () => {
    dataset.theme = other();
    label();
  });
  system.addEventListener('change', label);
  label();
}

class Page {
  constructor(model) {
    this.model = model;
    this.address = new Address(view => this.show(view));
    this.chart = new RunChart(model.runs, (run, gesture) => this.chooseRun(run, gesture));
    this.treemap = new Treemap(scope => this.chooseScope(scope));
    this.list = new List(model.runtime, ({entry, ...fields}, gesture) =>
      this.change({...fields, ...Page.nameEntry(entry, this.entries)}, gesture));
    for (const unit of ['methods', 'bytes']) {
      byId(`by-${unit}`).addEventListener('click', () =>
        this.change({by: unit === 'bytes' && unit, smallest: 0}));
    }
  }

  static nameRun(run) {
    const {revision, runs} = run.stop;
    return {revision, run: runs.indexOf(run) + 1};
  }

  // Several entries can have had one name.
  static nameEntry(entry, entries) {
    const namesakes = entry ? entries.filter(one => one.name.text === entry.name.text) : [];
    return {entry: entry && entry.name.text, nth: namesakes.length > 1 && namesakes.indexOf(entry)};
  }

  // Every link names its run, so that it means the same in a later report.
  change(fields, gesture) {
    this.address.change({...Page.nameRun(this.run), ...fields}, gesture);
  }

  // The chosen entry stays, under the name and in the package that it has in that run. A search
  // that would hide it there is cleared.
  chooseRun(run, gesture) {
    const entries = listRun(this.model, run);
    const entry = this.chosen && findCounterpart(this.chosen, entries);
    let scope = this.scope.members ? this.scope.parent : this.scope;
    while (entry && !isWithin(entry.name.type.leaf, scope)) {
      scope = scope.parent;
    }
    const text = this.address.view.search || '';
    const isFound = !entry || search(entries, text, this.model.runtime).includes(entry);
    this.change({...Page.nameRun(run), ...(entry && Page.nameEntry(entry, entries)),
      search: isFound && text,
      package: scope.path, smallest: 0}, gesture);
  }

  chooseScope(scope) {
    const keeps = this.chosen && isWithin(this.chosen.name.type.leaf, scope);
    this.change({package: (scope.members ? scope.parent : scope).path,
      smallest: scope.members && scope.members.size, ...(!keeps && Page.nameEntry(null))});
  }

  findRun({revision, run}) {
    const stop = revision && (this.model.stops.get(revision) ||
      [...this.model.stops.values()].find(one => one.revision.startsWith(revision)));
    return (stop && (stop.runs[run - 1] || stop.runs[stop.runs.length - 1])) || this.model.opening;
  }

  findEntry({entry, nth}) {
    const isCalled = name => name.text === entry;
    const namesakes = entry ? this.entries.filter(one => isCalled(one.name)) : [];
    return namesakes[nth] || namesakes[0] ||
      (entry && this.entries.find(one => formerNames(one).some(isCalled)));
  }

  // Only what has changed is worked out again, since a key press may move through a long list.
  show(view) {
    const {model} = this;
    const run = this.findRun(view);
    const isOtherRun = run !== this.run;
    if (isOtherRun) {
      Object.assign(this, {run, entries: listRun(model, run)});
      this.hasSizes = this.entries.some(entry => entry.bytes);
      // A record that another program wrote may have no runs.
      byId('verdict').hidden = byId('history').hidden = !run.verdict;
      byId('units').hidden = !this.hasSizes;
      showTotals(model, run, this.entries);
      showVerdict(model, run);
      this.chart.show(run);
    }
    const unit = view.by === 'bytes' && this.hasSizes ? 'bytes' : 'methods';
    const place = JSON.stringify([unit, view.package, view.smallest]);
    if (isOtherRun || place !== this.place) {
      weighTree(model.root, this.entries, unit);
      const node = model.byPath.get(view.package) || model.root;
      const scope = view.smallest > 1 ? Treemap.groupSmallest(node, view.smallest) : node;
      Object.assign(this, {place, scope});
      byId('by-methods').setAttribute('aria-pressed', unit === 'methods');
      byId('by-bytes').setAttribute('aria-pressed', unit === 'bytes');
      this.treemap.show(scope, unit);
      showRanking(this.entries, scope, this.hasSizes, one => this.chooseScope(one));
    }
    this.chosen = this.findEntry(view);
    showNotices(model, run, this.entries, view);
    this.list.show(this.entries, this.scope, view, this.chosen);
  }

  // In a hidden frame nothing has a size until the frame is shown.
  layOut() {
    if (this.width !== byId('page').clientWidth) {
      this.width = byId('page').clientWidth;
      this.chart.show(this.run);
      this.treemap.show(this.scope, this.treemap.unit);
      this.list.layOut();
    }
  }
}

function start(model) {
  byId('notices').before(byId('head-notice'));
  byId('plain').remove();
  byId('page').hidden = false;
  startTheme();
  const page = new Page(model);
  page.width = byId('page').clientWidth;
  page.address.read();
  new ResizeObserver(() => page.layOut()).observe(byId('ruler'));
  document.addEventListener('keydown', event => {
    if (event.key === '/' && event.target !== byId('search') && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      byId('search').focus();
      byId('search').select();
    }
  });
}

start(readModel(JSON.parse(byId('data').textContent)));
