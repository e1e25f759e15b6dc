/* exported CHANGES, readModel, markChanges, isWithin */
// From what data.c wrote to runs, entries and a tree of packages.

const CHANGES = ['added', 'carried', 'lost'];

function readNumbers(numbers) {
  const read = {reference: 0, new: 0, lost: 0, dropped: 0, expired: 0, carried: 0, unmatched: 0,
    threshold: 0, ...numbers};
  return {...read, leaving: read.lost + read.dropped + read.expired};
}

function readRuns(stops) {
  return stops.flatMap(stop => {
    stop.runs = stop.runs.map(run => ({...run, stop, compiles: run.verdict === 'compile',
      methods: readNumbers(run.methods), classes: readNumbers(run.classes)}));
    return stop.runs;
  });
}

// What many entries share: all but their names.
function readState([status, flags, pendingFlags, events], stops) {
  return {
    status, flags, pendingFlags,
    isClass: flags === 'C',
    isHot: (flags + pendingFlags).includes('H'),
    events: events.map(([kind, stop, detail, holders, profiles]) =>
      ({kind, stop: stops[stop], detail, holders, profiles})),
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
function settle(node) {
  node.children = [...node.byKey.values()].map(child => {
    while (child.byKey.size === 1 && child.byKey.values().next().value.byKey.size) {
      const [only] = child.byKey.values();
      only.name = `${child.name}.${only.name}`;
      child = only;
    }
    child.parent = node;
    return settle(child);
  });
  return node;
}

function readModel(data) {
  const root = {name: 'all packages', path: '', parent: null, byKey: new Map()};
  const runs = readRuns(data.stops);
  const types = data.types.map(type => readType(type, root, data.runtime));
  const states = data.states.map(state => readState(state, data.stops));
  const entries = data.entries.map(([name, type, member, state]) =>
    ({name, type: types[type], member, state: states[state]}));
  const stops = new Map(data.stops.map(stop => [stop.revision, stop]));
  return {target: data.target, runtime: data.runtime, platform: data.platform,
    head: stops.get(data.head), stops, runs, states, entries, root: settle(root)};
}

// Changes add up over skips, so a stop answers for those that it built on since the last compile.
function stopsSinceCompile(model, last) {
  const stops = new Set();
  let stop = last;
  do {
    stops.add(stop);
    stop = stop.runs.length ? model.stops.get(stop.runs[0].base) : null;
  } while (stop && !stops.has(stop) && !stop.runs.some(run => run.compiles));
  return stops;
}

function changeOf(state, stops, isHead) {
  const kinds = state.events.filter(event => stops.has(event.stop)).map(event => event.kind);
  const last = kinds[kinds.length - 1];
  if (last === 'left' || last === 'stale' || (isHead && state.status === 'leaving')) {
    return 'lost';
  }
  if (kinds.includes('seen') || kinds.includes('entered') ||
      (isHead && state.status === 'pending')) {
    return 'added';
  }
  return last || null;
}

function clearTotals(node) {
  node.totals = {all: 0, added: 0, carried: 0, lost: 0};
  node.children.forEach(clearTotals);
}

// Sets each state's `change` as of a stop, and each node's totals of hot methods.
function markChanges(model, stop) {
  const stops = stopsSinceCompile(model, stop);
  for (const state of model.states) {
    state.change = changeOf(state, stops, stop === model.head);
  }
  clearTotals(model.root);
  for (const {type, state} of model.entries) {
    if (!state.isHot || (state.status === 'left' && state.change !== 'lost')) {
      continue;
    }
    for (let node = type.leaf; node; node = node.parent) {
      node.totals.all++;
      if (state.change) {
        node.totals[state.change]++;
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
