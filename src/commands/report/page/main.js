/* global byId, count, noun, readModel, markChanges, showVerdict, RunChart, Treemap, List */
// Holds what is chosen, a run and a package, and has each part show it.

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

function showTotals({target, platform, head, entries}) {
  const listed = entries.filter(({state}) => ['listed', 'leaving'].includes(state.status));
  const classes = listed.filter(({state}) => state.isClass).length;
  const hot = listed.filter(({state}) => state.flags.includes('H')).length;
  byId('target').textContent = target;
  byId('totals').textContent = `${platform} · the reference at ${head.label} lists ` +
    `${noun(listed.length - classes, 'method')} (${count(hot)} hot) and ${noun(classes, 'class')}`;
}

function start(model) {
  let scope = model.root;
  let run = model.head.runs[model.head.runs.length - 1];
  const list = new List(model);
  const treemap = new Treemap(showScope);
  const chart = new RunChart(model.runs, showRun);

  function showScope(node) {
    scope = node;
    treemap.show(scope);
    list.show(scope);
  }

  // A record that another program wrote may have no runs.
  function showRun(chosen) {
    run = chosen;
    byId('verdict').hidden = byId('history').hidden = !run;
    if (run) {
      showVerdict(model, run);
      chart.show(run);
    }
    markChanges(model, run ? run.stop : model.head);
    // A group's totals were those of the run before.
    while (scope.members) {
      scope = scope.parent;
    }
    showScope(scope);
  }

  byId('plain').remove();
  byId('page').hidden = false;
  startTheme();
  showTotals(model);
  showRun(run);
  window.addEventListener('resize', () => {
    treemap.show(scope);
    if (run) {
      chart.show(run);
    }
  });
  document.addEventListener('keydown', event => {
    if (event.key === '/' && event.target !== byId('search') && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      byId('search').focus();
      byId('search').select();
    }
  });
}

start(readModel(JSON.parse(byId('data').textContent)));
