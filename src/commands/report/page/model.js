/* exported CHANGES, readModel, listRun, weighTree, isWithin, formerNames */
// From what data.c and tables.c wrote to runs, entries and a tree of packages.

const CHANGES = ['added', 'carried', 'lost'];
const MARKS = {lost: '-', added: '+', carried: '~'};

function readNumbers(numbers) {
  const read = {reference: 0, new: 0, lost: 0, dropped: 0, expired: 0, carried: 0, unmatched: 0,
    unbound: 0, threshold: 0, ...numbers};
  return {...read, leaving: read.lost + read.dropped + read.expired};
}

function readRuns(stops) {
  return stops.flatMap(stop => {
    stop.runs = (stop.runs || []).map(run => ({...run, stop, compiles: run.verdict === 'compile',
      methods: readNumbers(run.methods), classes: readNumbers(run.classes)}));
    return stop.runs;
  });
}

// What many entries share. `changes` are those that the thresholds counted.
function readState([status, flags, pendingFlags, marks, hasChanged, isUnbound, listedAs, events],
  stops, names) {
  const changes = Object.keys(MARKS).filter(key => marks.includes(MARKS[key]));
  const isClass = flags === 'C';
  return {
    status, flags, pendingFlags, changes, hasChanged, isUnbound, isClass,
    isHot: !isClass && (changes.length > 0 || (flags + pendingFlags).includes('H')),
    isListed: status === 'listed' || status === 'leaving',
    listedAs: names[listedAs],
    events: events.map(([kind, stop, detail, holders, profiles]) => ({kind, stop: stops[stop],
      detail: kind === 'carried' ? names[detail] : detail, holders, profiles})),
  };
}

function childOf(parent, key, name, path) {
  if (!parent.byKey.has(key)) {
    parent.byKey.set(key, {name, path, parent, byKey: new Map()});
  }
  return parent.byKey.get(key);
}

// Nested classes and lambdas count with their outermost class.
function readType([group, name], root, runtime) {
  const isDotted = runtime !== 'dartino';
  const simple = isDotted && group ? name.slice(group.length + 1) : name;
  let node = root;
  for (const word of isDotted ? (group || '(no package)').split('.') : [group].filter(Boolean)) {
    node = childOf(node, `package ${word}`, word, node === root ? word : `${node.path}.${word}`);
  }
  const outer = simple.split(/(?!^)[$/]/)[0] || '(top level)';
  const leaf = childOf(node, `class ${outer}`, outer, group ? `${group}.${outer}` : outer);
  return {group, name, simple, leaf};
}

// Joins each package that holds only another to it, as `com.google.common`.
function settle(node, byPath) {
  node.children = [...node.byKey.values()].map(child => {
    while (child.byKey.size === 1 && child.byKey.values().next().value.byKey.size) {
      const [only] = child.byKey.values();
      only.name = `${child.name}.${only.name}`;
      child = only;
    }
    child.parent = node;
    return settle(child, byPath);
  });
  byPath.set(node.path, node);
  return node;
}

// An entry in one state, from its first list to its last.
function readSpans(cells, names, states) {
  const spans = [];
  for (let at = 0; at < cells.length; at += 5) {
    spans.push({name: names[cells[at]], state: states[cells[at + 1]], bytes: cells[at + 2],
      first: cells[at + 3], last: cells[at + 4]});
  }
  return spans;
}

function readModel(data) {
  const root = {name: 'all packages', path: '', parent: null, byKey: new Map()};
  const runs = readRuns(data.stops);
  const types = data.types.map(type => readType(type, root, data.runtime));
  const names = data.names.map(([text, type, member]) => ({text, type: types[type], member}));
  const states = data.states.map(state => readState(state, data.stops, names));
  const stops = new Map(data.stops.map(stop => [stop.revision, stop]));
  const byPath = new Map();
  return {target: data.target, runtime: data.runtime, platform: data.platform, stops, runs, byPath,
    opening: stops.get(data.head).runs[data.shown], spans: readSpans(data.rows, names, states),
    root: settle(root, byPath)};
}

// The entries as of a run, sorted by name.
const listRun = (model, {list}) =>
  model.spans.filter(span => span.first <= list && list <= span.last);

const formerNames = ({state}) =>
  state.events.filter(event => event.kind === 'carried').map(event => event.detail);

function clearTotals(node) {
  node.totals = {methods: 0, bytes: 0, all: 0, added: 0, carried: 0, lost: 0};
  node.children.forEach(clearTotals);
}

// Sets each node's totals of hot methods. `all` and the changes are in the unit that is asked for.
function weighTree(root, entries, unit) {
  clearTotals(root);
  for (const {name, state, bytes} of entries) {
    const [change] = state.changes;
    if (!state.isHot || !(change || (state.isListed && !state.isUnbound))) {
      continue;
    }
    const weight = unit === 'bytes' ? bytes : 1;
    for (let node = name.type.leaf; node; node = node.parent) {
      node.totals.methods++;
      node.totals.bytes += bytes;
      node.totals.all += weight;
      if (change) {
        node.totals[change] += weight;
      }
    }
  }
}

// A scope is a node of the tree, or the treemap's group of small ones, which has `members`.
function isWithin(node, scope) {
  while (node && node !== scope && !(scope.members && scope.members.has(node))) {
    node = node.parent;
  }
  return Boolean(node);
}
