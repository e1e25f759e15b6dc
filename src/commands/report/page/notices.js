/* exported showNotices, showTotals */
/* global byId, html, count, noun, CHANGES */
// What the reader should know of the chosen run's list: its size, and where it is incomplete.

function showTotals(model, run, entries) {
  const listed = entries.filter(({state}) => state.isListed);
  const classes = listed.filter(({state}) => state.isClass).length;
  const hot = listed.filter(({state}) => state.flags.includes('H'));
  const unbound = hot.filter(({state}) => state.isUnbound).length;
  const ofHot = unbound ? `${count(hot.length - unbound)} hot and in this build`
    : `${count(hot.length)} hot`;
  byId('target').textContent = model.target;
  byId('totals').textContent = model.platform + (run.list === undefined ? ''
    : ` · the reference at ${run.stop.label} lists ${noun(listed.length - classes, 'method')} ` +
      `(${ofHot}) and ${noun(classes, 'class')}`);
}

function agrees(run, entries) {
  const keys = {added: 'new', lost: 'leaving', carried: 'carried'};
  return CHANGES.every(change => run.methods[keys[change]] + run.classes[keys[change]] ===
    entries.filter(({state}) => state.changes.includes(change)).length);
}

function showNotices(model, run, entries, view) {
  const {stop} = run;
  const notices = [];
  if (view.revision && !stop.revision.startsWith(view.revision)) {
    notices.push(`This link is for ${view.revision}, of which this page has no record.`);
  }
  if (run === model.opening && run !== stop.runs[stop.runs.length - 1]) {
    notices.push('The last update repeated this run, so decision.json has its verdict. ' +
      `The other outputs have the reference after run ${stop.runs.length}.`);
  }
  if (stop.runs.every(one => one.list === undefined)) {
    notices.push('The list is incomplete: this page has no entries for a revision so far back. ' +
      `Make one with hotset report --revision ${stop.label}, or with --all.`);
  } else if (run.list === undefined) {
    notices.push('The list is incomplete: the record no longer has the entries of this run. ' +
      `Choose run ${stop.runs.length} of this revision for those that it has.`);
  } else if (run.verdict && !agrees(run, entries)) {
    notices.push('The list is incomplete: the record does not say which entries this run ' +
      'counted, as when an earlier version of hotset has written it.');
  }
  if (stop.missing) {
    notices.push(`The list is incomplete: the record of ${stop.missing} was pruned, or is not ` +
      'in this clone. What was renamed or removed then is missing from All and from each history.');
  }
  byId('notices').replaceChildren(...notices.map(text => html('p', {class: 'notice'}, text)));
}
